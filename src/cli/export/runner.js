// Starts a script in a worker, and shows what it prints, draws, plays and writes.

/**
 * @typedef {{title: string, script: ?{name: string, code: string}, args: string[], seed: ?string,
 *   files: Record<string, string>, screen: string, worker: string}} Content
 */

/** @param {string} selector */
const pick = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const log = pick("#log");
const gameFrame = /** @type {HTMLIFrameElement} */ (pick("#screen"));
const answer = /** @type {HTMLInputElement} */ (pick("form input"));
/** Scores and saved state live here. Every page shares them, as every script on a computer does. */
const DATA_FOLDER = "/.algoslate/";
const MOST_IN_LOG = 2000;
/** @type {Record<string, string>} */
const PICTURE_TYPES = { png: "image/png", gif: "image/gif", svg: "image/svg+xml" };

/** @type {Map<string, Uint8Array<ArrayBuffer>>} All that the next run will find. */
const files = new Map();
/** @type {Map<string, HTMLAnchorElement>} */
const downloads = new Map();
/** @type {Worker | undefined} */
let worker;
/** @type {Promise<Worker> | undefined} Made ready ahead, so that the next run starts at once. */
let spareWorker;
let lastFrame = "";
let storagePrefix = "";

// Bytes

/** @param {string} text */
function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

/** @param {Uint8Array} bytes */
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** @param {HTMLElement} element @returns {Promise<[string, Uint8Array]>} */
async function fontIn(element) {
  return [element.dataset.font ?? "", new Uint8Array(await inflated(bytesOf(element)).arrayBuffer())];
}

const fontElements = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-font]"));
const unpackedFonts = Promise.all(Array.from(fontElements, fontIn));
const core = WebAssembly.compile(fromLzma(bytesOf(pick("#player"))));
/** @type {Promise<Content>} */
const unpacked = inflated(bytesOf(pick("#content"))).json().then((content) => {
  document.title = content.title;
  storagePrefix = `algoslate:${content.title}:`;
  for (const [path, text] of Object.entries(content.files)) files.set(path, fromBase64(text));
  recallFiles();
  return content;
});

// Storage, which a browser may refuse

/** @param {string} key @param {string} text */
function store(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** @returns {Record<string, string>} */
function stored() {
  try {
    return { ...localStorage };
  } catch {
    return {};
  }
}

/** @param {string} path */
const keyOf = (path) => (path.startsWith(DATA_FOLDER) ? "algoslate:" : storagePrefix) + path;

function recallFiles() {
  for (const [key, text] of Object.entries(stored())) {
    const path = key.slice(key.indexOf(":/") + 1);
    if (key.includes(":/") && key === keyOf(path)) addFile(path, fromBase64(text));
  }
}

// Output

/** @param {Element} element */
function append(element) {
  log.append(element);
  while (log.children.length > MOST_IN_LOG) log.firstChild?.remove();
}

/** @param {string} kind @param {string} text */
function say(kind, text) {
  append(Object.assign(document.createElement("pre"), { className: kind, textContent: text }));
}

/** A script can write any page, so each is kept from this one and its storage. @param {string} html */
function showPage(html) {
  const frame = document.createElement("iframe");
  frame.sandbox.add("allow-scripts");
  append(Object.assign(frame, { srcdoc: html, title: "Steps" }));
}

/** Keeps a file for later runs, and offers it. @param {string} path @param {Uint8Array<ArrayBuffer>} bytes */
function addFile(path, bytes) {
  files.delete(path);
  files.set(path, bytes);
  if (path.includes("/.")) return;
  const link = downloads.get(path) ?? pick("details").appendChild(document.createElement("a"));
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = path.slice(path.lastIndexOf("/") + 1);
  link.textContent = path.slice(1);
  downloads.set(path, link);
  pick("details").hidden = false;
  pick("summary").textContent = `Files to download (${downloads.size})`;
}

/** What a game writes is its player's work, and lasts. @param {Bulletin} bulletin */
function takeFile({ text: path, bytes = new Uint8Array() }) {
  addFile(path, bytes);
  const ending = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
  if (path.startsWith(DATA_FOLDER) || !gameFrame.hidden) {
    if (store(keyOf(path), toBase64(bytes))) return;
    pick("details").hidden = false;
    pick("summary").textContent = "This browser cannot keep your work, so download it";
  } else if (ending === "html") {
    showPage(new TextDecoder().decode(bytes));
  } else if (Object.hasOwn(PICTURE_TYPES, ending)) {
    const src = URL.createObjectURL(new Blob([bytes], { type: PICTURE_TYPES[ending] }));
    append(Object.assign(new Image(), { src, alt: path.slice(1) }));
  }
}

/** @param {boolean} isOpen */
async function setScreen(isOpen) {
  [gameFrame.hidden, log.hidden, lastFrame] = [!isOpen, isOpen, ""];
  gameFrame.srcdoc = isOpen ? (await unpacked).screen : "";
}

/** @param {string} frame */
function showFrame(frame) {
  lastFrame = frame;
  gameFrame.contentWindow?.postMessage(frame, "*");
}

/** @type {Record<string, (bulletin: Bulletin) => void>} */
const HANDLERS = {
  print: ({ text }) => say("", text),
  notice: ({ text }) => say("notice", text),
  error: ({ text }) => say("error", text),
  figure: ({ text }) => append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement),
  page: ({ text }) => showPage(text),
  file: takeFile,
  open: () => setScreen(true),
  frame: ({ text }) => showFrame(text),
  close: () => setScreen(false),
  ask: () => {
    pick("form").hidden = false;
    answer.focus();
  },
  end: stopScript,
};

// Running

function stopScript() {
  worker?.terminate();
  worker = undefined;
  pick("form").hidden = true;
  setScreen(false);
  dispatchEvent(new Event("scriptend"));
}

async function readyWorker() {
  const [content, module, fonts] = await Promise.all([unpacked, core, unpackedFonts]);
  const fresh = new Worker(URL.createObjectURL(new Blob([content.worker])));
  fresh.postMessage({ module, fonts });
  return fresh;
}

/** @param {string} name @param {string} code @param {boolean} showsValue */
async function runScript(name, code, showsValue) {
  const coming = spareWorker ?? readyWorker();
  spareWorker = undefined;
  const [content, own] = await Promise.all([unpacked, coming]);
  stopScript();
  dispatchEvent(new Event("scriptstart"));
  log.replaceChildren();
  worker = own;
  spareWorker ??= readyWorker();
  own.onmessage = ({ data }) => {
    for (const bulletin of data) if (worker === own) HANDLERS[bulletin.kind](bulletin);
  };
  own.onerror = ({ message }) => {
    say("error", `error: the script could not run: ${message}`);
    stopScript();
  };
  const { args, seed } = content;
  own.postMessage({ name, code, args, seed: seed ?? undefined, showsValue, files });
}

addEventListener("message", ({ source, data }) => {
  if (source === gameFrame.contentWindow) worker?.postMessage({ event: data });
});
gameFrame.onload = () => {
  if (gameFrame.hidden) return;
  gameFrame.focus();
  if (lastFrame) showFrame(lastFrame);
};
pick("form").onsubmit = (event) => {
  event.preventDefault();
  say("notice", answer.value);
  worker?.postMessage({ line: answer.value });
  [answer.value, pick("form").hidden] = ["", true];
};
core.catch((error) => say("error", `This browser cannot run the page: ${error}`));

unpacked.then(({ script }) => {
  if (!script) return;
  const run = () => runScript(script.name, script.code, false);
  addEventListener("scriptstart", () => (pick("#again").hidden = true));
  addEventListener("scriptend", () => (pick("#again").hidden = false));
  pick("#again button").onclick = run;
  run();
});
