// What the loader of the core defines. src/player has the other side of each.

declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): unknown;
  add_font(name: string, bytes: Uint8Array): void;
  Player: new (args: string[], seed: string | undefined, showsValue: boolean) => Player;
  Editor: new () => Editor;
};

/** Only a worker has it. */
declare const FileReaderSync: new () => { readAsText(blob: Blob): string };

interface Player {
  add_file(path: string, bytes: Uint8Array): void;
  start(name: string, code: string): number | undefined;
  resume(): number | undefined;
  hear_event(message: string): void;
  hear_line(line: string): void;
}

interface Editor {
  highlight(code: string): string;
  suggest(before: string, code: string): string;
  help(name: string): string;
  examples(): string;
}

/** What the worker tells the page. A file has its path for its text. */
interface Bulletin {
  kind: string;
  text: string;
  bytes?: Uint8Array<ArrayBuffer>;
}
