/**
 * @typedef {string | [number, number]} Piece A new line of SVG, or a run of the step before.
 * @typedef {{paper: string, ink: string, milliseconds: number, titles: string[],
 *   captions: string[], panes: Piece[][][]}} Content
 */

/** A finger that moves further than this many pixels has swiped. */
const SWIPE = 40;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const slider = /** @type {HTMLInputElement} */ (find("input"));

/** @returns {Promise<Content>} */
function unpack() {
  const bytes = Uint8Array.from(atob(find("#steps").textContent ?? ""), (c) => c.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/** Adds a pane to the page, with the lines of all its steps. @param {Piece[][]} steps */
function addPane(steps) {
  /** @type {string[]} */
  let lines = [];
  /** @param {Piece} piece */
  const expand = (piece) =>
    typeof piece === "string" ? [piece] : lines.slice(piece[0], piece[0] + piece[1]);
  const pictures = steps.map((pieces) => (lines = pieces.flatMap(expand)));
  const element = find("main").appendChild(document.createElement("div"));
  element.innerHTML = lines.join("");
  const { width, height } = /** @type {SVGSVGElement} */ (element.firstChild).viewBox.baseVal;
  element.style.setProperty("--width", `${width}`);
  element.style.setProperty("--tallness", `${(100 * height) / width}`);
  return { element, pictures };
}

const content = await unpack();
const panes = content.panes.map(addPane);
const last = content.captions.length - 1;
let step = 0;
let timer = 0;

/** @param {number} wanted */
function show(wanted) {
  step = Math.max(0, Math.min(last, wanted));
  for (const { element, pictures } of panes) element.innerHTML = pictures[step].join("");
  find("h1").textContent = content.titles[step];
  find("p").textContent = content.captions[step];
  find("output").textContent = `${step + 1} of ${last + 1}`;
  find("#back").toggleAttribute("disabled", step === 0);
  find("#next").toggleAttribute("disabled", step === last);
  slider.value = `${step}`;
  if (step === last) pause();
}

function pause() {
  clearInterval(timer);
  timer = 0;
  find("#play").textContent = "Play";
}

function playOrPause() {
  if (timer) return pause();
  timer = setInterval(() => show(step + 1), content.milliseconds);
  find("#play").textContent = "Pause";
  show(step === last ? 0 : step + 1);
}

/** @param {number} wanted */
function goTo(wanted) {
  pause();
  show(wanted);
}

const back = () => goTo(step - 1);
const next = () => goTo(step + 1);

/** A presenter's clicker sends PageUp and PageDown. @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: back, ArrowUp: back, PageUp: back,
  ArrowRight: next, ArrowDown: next, PageDown: next,
  Home: () => goTo(0), End: () => goTo(last), " ": playOrPause,
};

addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (event.altKey || event.ctrlKey || event.metaKey || pressesButton) return;
  if (!Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key]();
});
find("#back").onclick = back;
find("#next").onclick = next;
find("#play").onclick = playOrPause;
slider.oninput = () => goTo(slider.valueAsNumber);

// A swipe turns the page, and so does a tap: back in the left third, and on anywhere else.
let pressedAt = 0;
find("main").onpointerdown = (event) => (pressedAt = event.clientX);
find("main").onpointerup = (event) => {
  if (!event.isPrimary || event.button !== 0) return;
  const moved = event.clientX - pressedAt;
  const goesBack = Math.abs(moved) > SWIPE ? moved > 0 : event.clientX < innerWidth / 3;
  (goesBack ? back : next)();
};

document.title = content.titles[last] || document.title;
Object.assign(document.body.style, { background: content.paper, color: content.ink });
slider.max = `${last}`;
show(0);
