// Reads the data that `export` has packed into the page.

/** Seven digits are six bytes, the lowest first. `export` gives the digits. @param {Element} element */
function bytesOf(element) {
  const encoder = new TextEncoder();
  const digits = encoder.encode(document.querySelector("#digits")?.textContent ?? "");
  const values = new Uint8Array(128).map((_, code) => digits.indexOf(code));
  const text = encoder.encode(element.textContent ?? "");
  const view = new DataView(new ArrayBuffer(Math.ceil(text.length / 7) * 6));
  for (let start = 0, at = 0; start < text.length; start += 7, at += 6) {
    let number = 0;
    for (let i = Math.min(start + 7, text.length) - 1; i >= start; i--) {
      number = number * digits.length + values[text[i]];
    }
    view.setUint32(at, number, true);
    view.setUint16(at + 4, number / 2 ** 32, true);
  }
  return new Uint8Array(view.buffer, 0, Math.floor((text.length * 6) / 7));
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function inflated(bytes) {
  const stream = new Blob([bytes]).stream();
  return new Response(stream.pipeThrough(new DecompressionStream("deflate")));
}

// The range decoder of LZMA. Each choice has odds of its own, which learn from what it reads.

/** Browsers are quick with 32-bit numbers in a typed array, and slow with them in fields. */
const coder = new Int32Array(3);
const RANGE = 0;
const CODE = 1;
const NEXT = 2;
/** All the odds are in one array, for the same reason. These are where each kind starts. */
const IS_COPY = 0;
const IS_AGAIN = 12;
const IS_OLDER = 24;
const IS_OLDER_STILL = 36;
const IS_OLDEST = 48;
const IS_LONG = 60;
const NEW_LENGTHS = 72;
const OLD_LENGTHS = 360;
const SIZES = 648;
const MIDDLE_BITS = 904;
const LOW_BITS = 1024;
const LITERALS = 1040;
const odds = new Uint16Array(LITERALS + 16 * 0x300).fill(1024);

/**
 * Goes down a binary tree of odds from a node until it passes `end`, and gives the node reached.
 * It uses masks, since no branch here could be predicted.
 * @param {Uint8Array} input @param {number} start @param {number} node @param {number} end
 */
function descend(input, start, node, end) {
  let range = coder[RANGE];
  let code = coder[CODE];
  while (node < end) {
    const chance = odds[start + node];
    const bound = Math.imul(range >>> 11, chance);
    const ifZero = (((code >>> 1) - (bound >>> 1) - (~code & bound & 1)) | 0) >> 31;
    range = (ifZero & bound) | (~ifZero & (range - bound));
    code = (code - (~ifZero & bound)) | 0;
    odds[start + node] = chance + ((ifZero & (2048 - chance)) >> 5) - ((~ifZero & chance) >> 5);
    node = (node << 1) + 1 + ifZero;
    if (range >>> 24 === 0) {
      range <<= 8;
      code = (code << 8) | input[coder[NEXT]++];
    }
  }
  coder[RANGE] = range;
  coder[CODE] = code;
  return node;
}

/** @param {Uint8Array} input @param {number} index */
const readBit = (input, index) => descend(input, index - 1, 1, 2) & 1;

/** From its highest bit. @param {Uint8Array} input @param {number} start @param {number} bits */
const readNumber = (input, start, bits) => descend(input, start, 1, 1 << bits) - (1 << bits);

/** From its lowest bit. @param {Uint8Array} input @param {number} start @param {number} bits */
function readReversed(input, start, bits) {
  const forwards = readNumber(input, start, bits);
  let number = 0;
  for (let i = 0; i < bits; i++) number = (number << 1) | ((forwards >> i) & 1);
  return number;
}

/** At even odds. @param {Uint8Array} input @param {number} bits */
function readPlain(input, bits) {
  let number = 0;
  for (let i = 0; i < bits; i++) {
    const range = coder[RANGE] >>> 1;
    const ifZero = (coder[CODE] - range) >> 31;
    coder[RANGE] = range;
    coder[CODE] -= ~ifZero & range;
    number = (number << 1) + 1 + ifZero;
    if (range >>> 24 === 0) {
      coder[RANGE] <<= 8;
      coder[CODE] = (coder[CODE] << 8) | input[coder[NEXT]++];
    }
  }
  return number;
}

/** How long a copy is, less 2. @param {Uint8Array} input @param {number} start */
function readLength(input, start) {
  if (!readBit(input, start)) return readNumber(input, start + 8, 3);
  if (!readBit(input, start + 1)) return 8 + readNumber(input, start + 16, 3);
  return 16 + readNumber(input, start + 32, 8);
}

/** How far back a copy begins, less 1. @param {Uint8Array} input @param {number} length */
function readDistance(input, length) {
  const size = readNumber(input, SIZES + 64 * Math.min(length, 3), 6);
  if (size < 4) return size;
  const bits = (size >> 1) - 1;
  const least = (2 | (size & 1)) << bits;
  if (size < 14) return least + readReversed(input, MIDDLE_BITS + least - size, bits);
  return least + readPlain(input, bits - 4) * 16 + readReversed(input, LOW_BITS, 4);
}

/**
 * After a copy, the byte that would have come next predicts this one until they differ.
 * @param {Uint8Array} input @param {number} before @param {number} expected Or -1, for none.
 */
function readLiteral(input, before, expected) {
  const start = LITERALS + 0x300 * (before >> 4);
  let node = 1;
  for (let shift = expected < 0 ? -1 : 7; shift >= 0; shift--) {
    const bit = (expected >> shift) & 1;
    node = descend(input, start + ((1 + bit) << 8), node, node + 1);
    if ((node & 1) !== bit) break;
  }
  return descend(input, start, node, 256);
}

/** LZMA, with the settings of `build.rs`. No browser has it built in. @param {Uint8Array} input */
function fromLzma(input) {
  const [SIZE_AT, HEADER, AFTER_COPY] = [5, 13, 7];
  const out = new Uint8Array(new DataView(input.buffer).getUint32(SIZE_AT, true));
  coder.set([-1, new DataView(input.buffer).getInt32(HEADER + 1), HEADER + 5]);
  /** How far back the last four copies began, less 1. */
  const back = new Int32Array(4);
  let state = 0;
  let at = 0;
  while (at < out.length) {
    const wasCopy = state >= AFTER_COPY;
    if (!readBit(input, IS_COPY + state)) {
      const expected = wasCopy ? out[at - back[0] - 1] : -1;
      out[at] = readLiteral(input, at > 0 ? out[at - 1] : 0, expected);
      at += 1;
      state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
      continue;
    }
    let length = 1;
    let which = 3;
    if (!readBit(input, IS_AGAIN + state)) {
      length = 2 + readLength(input, NEW_LENGTHS);
      back[which] = readDistance(input, length - 2);
      state = wasCopy ? 10 : 7;
    } else {
      if (!readBit(input, IS_OLDER + state)) which = 0;
      else if (!readBit(input, IS_OLDER_STILL + state)) which = 1;
      else which = 2 + readBit(input, IS_OLDEST + state);
      if (which > 0 || readBit(input, IS_LONG + state)) length = 2 + readLength(input, OLD_LENGTHS);
      state = wasCopy ? 11 : length === 1 ? 9 : 8;
    }
    const distance = back[which];
    for (; which > 0; which--) back[which] = back[which - 1];
    back[0] = distance;
    for (const end = at + length; at < end; at++) out[at] = out[at - distance - 1];
  }
  return out;
}
