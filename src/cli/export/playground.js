// The playground's editor. The core colours and completes the code, and runner.js runs it.

const FIRST_SCRIPT = `fn fib(n) {
    if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
}

// Press Run, or Ctrl+Enter.
trace(fib, [4]).step_through();
`;
const DRAFT = "algoslate playground draft";
const EARLIER = "algoslate playground earlier";
const MOST_EARLIER = 10;
const INDENT = "    ";
/** A longer script is left uncoloured, so that typing stays quick. */
const LONGEST_COLOURED = 60_000;

const area = /** @type {HTMLTextAreaElement} */ (pick("textarea"));
const examples = /** @type {HTMLSelectElement} */ (pick("select"));
const helpBox = /** @type {HTMLInputElement} */ (pick("#help"));
/** Whether the text came from a link or an example, and has not been touched. */
let isBorrowed = false;

/** @returns {string[]} */
const earlierDrafts = () => JSON.parse(stored()[EARLIER] ?? "[]");

/** The user's own text is never replaced without being kept among the examples. */
function saveDraft() {
  const old = stored()[DRAFT];
  if (isBorrowed && old && !earlierDrafts().includes(old)) {
    store(EARLIER, JSON.stringify([old, ...earlierDrafts()].slice(0, MOST_EARLIER)));
  }
  isBorrowed = false;
  store(DRAFT, area.value);
}

/** Types in a way that Undo can take back. @param {string} text */
function insert(text) {
  area.focus();
  document.execCommand("insertText", false, text);
}

/** @param {Editor} editor */
function paint(editor) {
  /** @type {[string, string][]} */
  const pieces =
    area.value.length > LONGEST_COLOURED ? [[area.value, ""]] : JSON.parse(editor.highlight(area.value));
  const spans = pieces.map(([textContent, className]) =>
    Object.assign(document.createElement("span"), { textContent, className }),
  );
  pick("#colours").replaceChildren(...spans, "\n");
  pick("#numbers").textContent = `${area.value.split("\n").map((_, i) => i + 1).join("\n")}\n\n\n`;
  scrollAlong();
}

function scrollAlong() {
  pick("#colours").scrollTo(area.scrollLeft, area.scrollTop);
  pick("#numbers").scrollTo(0, area.scrollTop);
}

/** @param {Editor} editor */
function suggest(editor) {
  const before = area.value.slice(0, area.selectionStart);
  /** @type {{word: string, completions: string[], signature: ?string}} */
  const { word, completions, signature } = JSON.parse(editor.suggest(before, area.value));
  const buttons = completions
    .filter((name) => name !== word)
    .map((name) =>
      Object.assign(document.createElement("button"), {
        textContent: name,
        onclick: () => insert(name.slice(word.length)),
      }),
    );
  pick("#suggestions").replaceChildren(...(buttons.length > 0 ? buttons : [signature ?? ""]));
}

/** Tab completes or indents, and after Esc it leaves the editor. */
let hasEscaped = false;

/** @param {KeyboardEvent} event */
function handleKey(event) {
  const mayLeave = hasEscaped || event.shiftKey;
  hasEscaped = event.key === "Escape";
  if (event.key === "Tab" && !mayLeave) {
    const first = pick("#suggestions button");
    if (first) first.click();
    else insert(INDENT);
  } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    pick("#run").click();
  } else if (event.key === "Enter" && !event.isComposing) {
    const line = area.value.slice(0, area.selectionStart).split("\n").pop() ?? "";
    insert(`\n${line.match(/^\s*/)?.[0]}${line.endsWith("{") ? INDENT : ""}`);
  } else {
    return;
  }
  event.preventDefault();
}

/** @param {FileList | null | undefined} list */
async function takeFiles(list) {
  for (const file of list ?? []) {
    addFile(`/${file.name}`, new Uint8Array(await file.arrayBuffer()));
    say("notice", `A script can now read "${file.name}".`);
  }
}

async function share() {
  const stream = new Blob([area.value]).stream().pipeThrough(new CompressionStream("deflate"));
  const code = toBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
  const link = `${location.href.split("#")[0]}#code=${encodeURIComponent(code)}`;
  say("notice link", link);
  log.lastElementChild?.scrollIntoView();
  // A browser may take its time over this, or refuse.
  await navigator.clipboard?.writeText(link).then(() => say("notice", "The link is copied."), () => {});
}

/** The code that the address holds, if any. It is only shown. */
async function sharedCode() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code === null) return undefined;
  try {
    const text = await inflated(fromBase64(code)).text();
    say("notice", "This script came with the link. Read it, and press Run if you want to run it.");
    return text;
  } catch {
    say("error", "This link is damaged: ask for it again, and copy the whole of it.");
    return undefined;
  }
}

async function openPlayground() {
  pick("#editor").hidden = false;
  await wasm_bindgen({ module_or_path: await core });
  const editor = new wasm_bindgen.Editor();
  /** @param {string | undefined} text */
  const borrow = (text) => {
    if (text === undefined) return;
    [area.value, isBorrowed] = [text, true];
    paint(editor);
  };
  const listExamples = () => {
    const drafts = [stored()[DRAFT], ...earlierDrafts()].filter(Boolean);
    const own = drafts.map((text) => [`Yours: ${text.trim().slice(0, 24)}`, text]);
    /** @type {string[][]} */
    const all = [["Examples", ""], ...JSON.parse(editor.examples()), ...own];
    examples.replaceChildren(...all.map(([name, text]) => new Option(name, text)));
  };
  area.oninput = () => {
    saveDraft();
    paint(editor);
    suggest(editor);
  };
  area.onclick = () => suggest(editor);
  area.onkeyup = ({ key }) => /^(Arrow|Home|End|Page)/.test(key) && suggest(editor);
  area.onkeydown = handleKey;
  area.onscroll = scrollAlong;
  area.onblur = listExamples;
  examples.onchange = () => {
    borrow(examples.value || undefined);
    listExamples();
  };
  helpBox.onkeydown = ({ key }) => {
    if (key !== "Enter") return;
    say("", editor.help(helpBox.value.trim()));
    log.lastElementChild?.scrollIntoView();
  };
  pick("#run").onclick = () => runScript("script.rhai", area.value, true);
  pick("#stop").onclick = () => {
    stopScript();
    say("notice", "Stopped.");
  };
  pick("#share").onclick = share;
  pick("#open").onclick = () => {
    const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    chooser.onchange = () => takeFiles(chooser.files);
    chooser.click();
  };
  addEventListener("scriptstart", () => pick("#stop").toggleAttribute("disabled", false));
  addEventListener("scriptend", () => pick("#stop").toggleAttribute("disabled", true));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    takeFiles(event.dataTransfer.files);
  });
  addEventListener("hashchange", async () => borrow(await sharedCode()));

  log.replaceChildren();
  area.value = stored()[DRAFT] ?? FIRST_SCRIPT;
  paint(editor);
  listExamples();
  borrow(await sharedCode());
}

openPlayground();
