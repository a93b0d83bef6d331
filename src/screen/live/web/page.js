// Shows the frames that algoslate sends, and reports keys and fingers. It knows of no game.

/**
 * @typedef {[number, number, number, number]} Box Left, top, width and height, as shares.
 * @typedef {{label: string, event: {key?: string}, box: Box}} Button
 * @typedef {{link: string, caveat: ?string, side: number, outline: string}} Invitation
 * @typedef {{kind: string, notice?: string, buttons?: Button[], typing?: ?Box,
 *   invitation?: ?Invitation}} Head
 */

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const stage = find("main");
const sheet = find("#sheet");
const notice = find("#notice");
const typing = /** @type {HTMLInputElement} */ (find("input"));
const KEYS = [
  "enter", "escape", "tab", "backspace", "delete",
  "left", "right", "up", "down", "home", "end", "pageup", "pagedown",
];
// With Ctrl these reload, paste, or reach the address bar, tabs and windows.
const BROWSER_SHORTCUTS = "rlvtwn";
const IS_TOUCH = matchMedia("(pointer: coarse)").matches;
// In pixels, as in a terminal. For fingers, two rows make the 44 that a target needs.
const CELL = IS_TOUCH ? { width: 11, height: 22 } : { width: 8, height: 16 };
const RECONNECT_MILLISECONDS = 1000;
// Stays in the input, since a phone reports Backspace only by deleting something.
const FILLER = " ";
const IS_GUEST = new URLSearchParams(location.search).has("join");
const TICKET = IS_GUEST
  ? `&tab=${keptName(() => sessionStorage)}&device=${keptName(() => localStorage)}`
  : "";

/** @type {Map<number, {id: number, x: number, y: number}>} */
const fingers = new Map();
/** @type {Map<string, string>} The name of each key that is down, by its place on the keyboard. */
const held = new Map();
/** @type {Head} */
let head = { kind: "" };
let buttonsShown = "";
let hasDraft = false;
let zoom = 1;
// An exported page holds this one in a frame, and takes the place of the server.
const IS_FRAMED = location.protocol === "about:";
let socket = IS_FRAMED ? listenToParent() : connect();

// The connection

/**
 * A random name by which the server knows this browser again.
 * @param {() => Storage} storage
 */
function keptName(storage) {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-");
  try {
    return (storage().algoslate ??= fresh);
  } catch {
    return fresh;
  }
}

function connect() {
  const opened = new WebSocket(`ws://${location.host}/socket${location.search}${TICKET}`);
  opened.onopen = reportSize;
  opened.onmessage = (message) => show(message.data);
  opened.onclose = () => {
    if (head.kind !== "refusal") {
      arrange({ kind: "lost", notice: "algoslate has ended, or cannot be reached." });
    }
    setTimeout(() => (socket = connect()), RECONNECT_MILLISECONDS);
  };
  return opened;
}

function listenToParent() {
  addEventListener("message", ({ source, data }) => source === parent && show(data));
  return {
    readyState: WebSocket.OPEN,
    /** @param {string} message */
    send: (message) => parent.postMessage(message, "*"),
  };
}

/** @param {object} event */
function send(event) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(event));
}

function reportSize() {
  const { offsetWidth: width, offsetHeight: height } = stage;
  const cols = Math.floor(width / CELL.width);
  const rows = Math.floor(height / CELL.height);
  send({ type: "resize", cols, rows, browser: { width, height, touch: IS_TOUCH } });
}

// Frames

const isPlaying = () => head.kind === "game" || head.kind === "page";

/** @param {string} frame */
function show(frame) {
  const end = frame.indexOf("\n");
  const markup = frame.slice(end + 1);
  const picture = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  find("#picture").replaceChildren(...(markup ? [picture] : []));
  if (markup) {
    sheet.style.setProperty("--width", picture.getAttribute("width"));
    sheet.style.setProperty("--height", picture.getAttribute("height"));
    document.body.style.background = picture.querySelector("rect")?.getAttribute("fill") ?? "";
  }
  const waiting = IS_GUEST ? "Waiting for the game…" : "Figures will appear here.";
  arrange(frame ? JSON.parse(frame.slice(0, end)) : { kind: "", notice: waiting });
}

/** @param {Head} next */
function arrange(next) {
  const hadLine = Boolean(head.typing);
  if (next.kind !== head.kind) setZoom(1);
  head = next;
  document.body.className = head.kind;
  notice.textContent = head.notice ?? "";
  showButtons(head.buttons ?? []);
  // A screen with its own button for Esc was made for fingers, and needs no row of keys.
  find("#keys").hidden = Boolean(head.buttons?.some(({ event }) => event.key === "escape"));
  showInvitation(head.invitation);
  typing.hidden = !isPlaying();
  typing.className = head.typing ? "" : "parked";
  place(typing, head.typing ?? [0, 0, 0, 0]);
  // On a phone the focus brings up the keyboard, so it comes and goes with the line.
  if (IS_TOUCH ? head.typing && !hadLine : isPlaying()) typing.focus({ preventScroll: true });
  if (IS_TOUCH && hadLine && !head.typing) typing.blur();
}

/** @param {HTMLElement} element @param {Box} box */
function place(element, [left, top, width, height]) {
  const shares = { left: left + width / 2, top: top + height / 2, width, height };
  for (const [name, share] of Object.entries(shares)) {
    element.style.setProperty(name, `${100 * share}%`);
  }
}

/** @param {Button[]} buttons */
function showButtons(buttons) {
  const layer = find("#buttons");
  // A button that was replaced under a finger would lose its click, so they are only moved.
  const wanted = JSON.stringify(buttons.map(({ label, event }) => [label, event]));
  if (wanted !== buttonsShown) {
    buttonsShown = wanted;
    layer.replaceChildren(...buttons.map(makeButton));
  }
  buttons.forEach(({ box }, i) => place(/** @type {HTMLElement} */ (layer.children[i]), box));
}

/** @param {Button} button */
function makeButton({ label, event }) {
  const element = document.createElement("button");
  element.setAttribute("aria-label", label);
  element.onclick = () => {
    finishDraft();
    send(event);
  };
  return element;
}

/** @param {?Invitation} [invitation] */
function showInvitation(invitation) {
  const panel = /** @type {HTMLDetailsElement} */ (find("details"));
  const link = find("details > a");
  panel.hidden = !invitation;
  if (!invitation || link.textContent === invitation.link) return;
  // A phone has no room for the code beside the game.
  panel.open = Math.min(innerWidth, innerHeight) > 500;
  link.textContent = invitation.link;
  link.setAttribute("href", invitation.link);
  find("details > p").textContent = invitation.caveat;
  find("details > svg").setAttribute("viewBox", `0 0 ${invitation.side} ${invitation.side}`);
  find("details path").setAttribute("d", invitation.outline);
}

/** Keeps the middle of the window on the same spot. @param {number} wanted */
function setZoom(wanted) {
  const x = (stage.scrollLeft + stage.clientWidth / 2) / stage.scrollWidth;
  const y = (stage.scrollTop + stage.clientHeight / 2) / stage.scrollHeight;
  zoom = Math.min(Math.max(wanted, 0.01), 20);
  document.body.style.setProperty("--zoom", `${zoom}`);
  stage.scrollLeft = x * stage.scrollWidth - stage.clientWidth / 2;
  stage.scrollTop = y * stage.scrollHeight - stage.clientHeight / 2;
}

/** @param {number} factor 0 fits the whole figure into the window. */
function magnify(factor) {
  const room = [stage.offsetWidth / sheet.offsetWidth, stage.offsetHeight / sheet.offsetHeight];
  setZoom(zoom * (factor || Math.min(...room) * 0.99));
}

// Fingers

/** @param {Event} event */
const isOnControl = (event) => /** @type {Element} */ (event.target).matches("button, input");

/** @param {PointerEvent} event */
function track(event) {
  const toScene = stage.querySelector("svg")?.getScreenCTM()?.inverse();
  const isPress = event.type === "pointerdown" && event.button === 0;
  const begins = isPress && isPlaying() && !isOnControl(event);
  if (!toScene || !(begins || fingers.has(event.pointerId))) return;
  if (begins) stage.setPointerCapture(event.pointerId);
  if (event.type === "pointerup" || event.type === "pointercancel") {
    fingers.delete(event.pointerId);
  } else {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScene);
    fingers.set(event.pointerId, { id: event.pointerId, x, y });
  }
  send({ type: "touch", touches: [...fingers.values()] });
}

/** @param {WheelEvent} event */
function turnWheel(event) {
  const toScene = stage.querySelector("svg")?.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScene);
  // A notch is about 100 pixels or 3 lines. A pinch on a trackpad comes with Ctrl, in small steps.
  const notch = event.deltaMode ? 3 : event.ctrlKey ? 20 : 100;
  event.preventDefault();
  send({ type: "wheel", x, y, notches: event.deltaY / notch });
}

// Typing

function sendTyped() {
  if (hasDraft) send({ type: "compose", draft: "" });
  hasDraft = false;
  if (typing.value === "") send({ type: "key", key: "backspace" });
  for (const text of typed()) send({ type: "text", text });
  typing.value = FILLER;
}

function typed() {
  return typing.value.startsWith(FILLER) ? typing.value.slice(FILLER.length) : typing.value;
}

/** Losing the focus makes a keyboard commit the letters that it is putting together. */
function finishDraft() {
  if (!hasDraft) return;
  typing.blur();
  sendTyped();
  typing.focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (!isPlaying()) return;
  const key = event.key.toLowerCase().replace("arrow", "");
  const ctrl = event.ctrlKey || event.metaKey;
  const isBrowsers = ctrl && BROWSER_SHORTCUTS.includes(key);
  const isShortcut = /^[a-z]$/.test(key) && ctrl !== event.altKey && !isBrowsers;
  typing.focus({ preventScroll: true });
  if (event.isComposing) return;
  if (KEYS.includes(key) || [...key].length === 1) held.set(event.code, key);
  if (!(KEYS.includes(key) || isShortcut)) return;
  event.preventDefault();
  send({ type: "key", key, ctrl, alt: event.altKey, shift: event.shiftKey });
}

/** @param {string} code */
function release(code) {
  if (held.has(code)) send({ type: "release", released: held.get(code) });
  held.delete(code);
}

stage.onpointerdown = stage.onpointermove = stage.onpointerup = stage.onpointercancel = track;
// Chromium takes a quick stroke for a fling, and would swallow the next tap to stop it.
stage.addEventListener("touchstart", (event) => {
  if (head.kind === "game" && !isOnControl(event)) event.preventDefault();
});
new ResizeObserver(reportSize).observe(stage);
// Safari's keyboard covers the page, where others shrink it.
visualViewport?.addEventListener("resize", () => {
  if (visualViewport?.scale !== 1) return;
  document.body.style.height = `${visualViewport.height}px`;
  scrollTo(0, 0);
});
// A click must not take the focus from the input.
for (const area of [stage, find("#keys")]) {
  area.addEventListener("mousedown", (event) => {
    if (isPlaying() && event.target !== typing) event.preventDefault();
  });
}
stage.addEventListener("wheel", (event) => {
  if (head.kind === "game") return turnWheel(event);
  if (head.kind !== "figure" || !event.ctrlKey) return;
  event.preventDefault();
  magnify(Math.exp(-event.deltaY / 400));
});

window.onkeydown = press;
window.addEventListener("keyup", (event) => release(event.code));
window.onblur = () => [...held.keys()].forEach(release);
typing.value = FILLER;
// A tap may put the caret before the filler.
typing.onclick = () => typing.setSelectionRange(typing.value.length, typing.value.length);
typing.addEventListener("input", (event) => {
  if (!(/** @type {InputEvent} */ (event).isComposing)) return sendTyped();
  hasDraft = true;
  send({ type: "compose", draft: typed() });
});
typing.addEventListener("compositionend", sendTyped);

for (const button of document.querySelectorAll("nav > button")) {
  const { value, parentElement } = /** @type {HTMLButtonElement} */ (button);
  button.addEventListener("click", () => {
    if (parentElement?.id === "zoom") return magnify(Number(value));
    if (!value) return document.activeElement === typing ? typing.blur() : typing.focus();
    finishDraft();
    send({ type: "key", key: value });
    send({ type: "release", released: value });
  });
}
