// Runs one script, and passes on what it says. The page stops a script by ending its worker.

/** Past this many bulletins in a row, they go in batches, so that the page stays awake. */
const SENT_SINGLY = 300;
const BATCH_MILLISECONDS = 200;
const LONGEST_BATCH = 200;
const LONGEST_TEXT = 100_000;

/** @type {Player | undefined} */
let player;
let timer = 0;
let sentInARow = 0;
let lastSent = 0;
let leftOut = 0;
/** @type {Bulletin[]} */
let waiting = [];
/** @type {Map<string, Bulletin>} Only the last version of a file matters. */
const writes = new Map();

function flush() {
  const gap = leftOut ? [{ kind: "notice", text: `(${leftOut} more are left out here)` }] : [];
  const bulletins = [...gap, ...waiting, ...writes.values()];
  if (bulletins.length > 0) postMessage(bulletins);
  [waiting, leftOut, lastSent] = [[], 0, performance.now()];
  writes.clear();
}

function flushIfDue() {
  if (++sentInARow < SENT_SINGLY || performance.now() - lastSent > BATCH_MILLISECONDS) flush();
}

// The core calls these.
const page = {
  /** @param {string} kind @param {string} text */
  post(kind, text) {
    const isLong = (kind === "print" || kind === "notice") && text.length > LONGEST_TEXT;
    if (waiting.push({ kind, text: isLong ? `${text.slice(0, LONGEST_TEXT)}…` : text }) > LONGEST_BATCH) {
      waiting.shift();
      leftOut += 1;
    }
    flushIfDue();
  },
  /** @param {string} path @param {Uint8Array} bytes */
  postFile(path, bytes) {
    writes.set(path, { kind: "file", text: path, bytes: bytes.slice() });
    flushIfDue();
  },
  /** @param {Uint8Array<ArrayBuffer>} bytes */
  decode: (bytes) => new FileReaderSync().readAsText(new Blob([bytes])),
  today: () => new Date().toLocaleDateString("sv"),
};
Object.assign(globalThis, { page });

/** @param {() => number | undefined} work Gives the time to wait, until the script has ended. */
function carryOn(work) {
  clearTimeout(timer);
  sentInARow = 0;
  let wait;
  try {
    wait = work();
  } catch (error) {
    // The core cannot be trusted after a trap, so this worker is done.
    const isTooDeep = /stack|recursion/i.test(String(error));
    const cause = isTooDeep
      ? "the recursion is too deep for a browser\nhint: look for a missing base case"
      : `the script has run out of memory, or has met a fault in algoslate (${error})`;
    page.post("error", `error: ${cause}`);
  }
  if (wait === undefined) {
    player = undefined;
    page.post("end", "");
  } else {
    timer = setTimeout(resume, wait);
  }
  flush();
}

function resume() {
  const waitingPlayer = player;
  if (waitingPlayer) carryOn(() => waitingPlayer.resume());
}

onmessage = ({ data }) => {
  if (data.module) {
    wasm_bindgen.initSync({ module: data.module });
    for (const [name, bytes] of data.fonts) wasm_bindgen.add_font(name, bytes);
    return;
  }
  if (data.code !== undefined) {
    const fresh = (player = new wasm_bindgen.Player(data.args, data.seed, data.showsValue));
    for (const [path, bytes] of data.files) fresh.add_file(path, bytes);
    return carryOn(() => fresh.start(data.name, data.code));
  }
  if (data.event !== undefined) player?.hear_event(data.event);
  if (data.line !== undefined) player?.hear_line(data.line);
  resume();
};
