// Shows the frames that algoslate sends, and reports keys and fingers. It knows of no game.

const stage = /** @type {HTMLElement} */ (document.querySelector("main"));
const notice = /** @type {HTMLElement} */ (document.querySelector("p"));
const typing = /** @type {HTMLInputElement} */ (document.querySelector("input"));
const KEYS = [
  "enter", "escape", "tab", "backspace", "delete",
  "left", "right", "up", "down", "home", "end", "pageup", "pagedown",
];
// With Ctrl these reload, paste, or reach the address bar, tabs and windows.
const BROWSER_SHORTCUTS = "rlvtwn";
// In pixels, as in a terminal.
const CELL = { width: 8, height: 16 };
const RECONNECT_MILLISECONDS = 1000;

/** @type {Map<number, {id: number, x: number, y: number}>} */
const fingers = new Map();
let socket = connect();

function connect() {
  const opened = new WebSocket(`ws://${location.host}/socket${location.search}`);
  opened.onopen = reportSize;
  opened.onmessage = (message) => show(message.data);
  opened.onclose = () => {
    notice.textContent = "algoslate has ended, or cannot be reached.";
    setTimeout(() => (socket = connect()), RECONNECT_MILLISECONDS);
  };
  return opened;
}

/** @param {string} svg */
function show(svg) {
  notice.textContent = svg ? "" : "Figures will appear here.";
  if (!svg) return;
  stage.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  document.body.style.background = stage.querySelector("rect")?.getAttribute("fill") ?? "";
}

/** @param {object} event */
function send(event) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(event));
}

function reportSize() {
  const cols = Math.floor(innerWidth / CELL.width);
  const rows = Math.floor(innerHeight / CELL.height);
  send({ type: "resize", cols, rows });
}

/** @param {PointerEvent} event */
function track(event) {
  const toScene = stage.querySelector("svg")?.getScreenCTM()?.inverse();
  const begins = event.type === "pointerdown" && event.button === 0;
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

function sendTyped() {
  for (const text of typing.value) send({ type: "text", text });
  typing.value = "";
}

stage.onpointerdown = stage.onpointermove = stage.onpointerup = stage.onpointercancel = track;
// A click must not take the focus from the hidden input.
stage.addEventListener("mousedown", (event) => event.preventDefault());
window.onresize = reportSize;
/** @param {KeyboardEvent} event */
window.onkeydown = (event) => {
  const key = event.key.toLowerCase().replace("arrow", "");
  const ctrl = event.ctrlKey || event.metaKey;
  const isBrowsers = ctrl && BROWSER_SHORTCUTS.includes(key);
  const isShortcut = /^[a-z]$/.test(key) && ctrl !== event.altKey && !isBrowsers;
  typing.focus();
  if (event.isComposing || !(KEYS.includes(key) || isShortcut)) return;
  event.preventDefault();
  send({ type: "key", key, ctrl, alt: event.altKey, shift: event.shiftKey });
};
typing.addEventListener("input", (event) => {
  if (!(/** @type {InputEvent} */ (event).isComposing)) sendTyped();
});
typing.addEventListener("compositionend", sendTyped);
document.querySelector("button")?.addEventListener("click", () => {
  typing.inputMode = "text";
  typing.blur();
  typing.focus();
});
