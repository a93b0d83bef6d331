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

/** Browsers are quick with 32-bit numbers in a typed array, and slow with them in fields. */
const coder = new Int32Array(3);
const [RANGE, CODE, NEXT] = [0, 1, 2];

/** The range decoder of LZMA. Each choice has odds of its own, which learn from what it reads. */
class Bits {
  /** @param {Uint8Array} input @param {number} start */
  constructor(input, start) {
    this.input = input;
    coder.set([-1, new DataView(input.buffer).getInt32(start + 1), start + 5]);
  }

  refill() {
    if (coder[RANGE] >>> 24 !== 0) return;
    coder[RANGE] <<= 8;
    coder[CODE] = (coder[CODE] << 8) | this.input[coder[NEXT]++];
  }

  /** It uses a mask, since no branch here could be predicted. @param {Uint16Array} odds @param {number} index */
  bit(odds, index) {
    const chance = odds[index];
    const range = coder[RANGE];
    const code = coder[CODE];
    const bound = Math.imul(range >>> 11, chance);
    const bit = +(code >>> 0 >= bound >>> 0);
    const ifOne = 0 - bit;
    coder[RANGE] = bound + (ifOne & (range - bound - bound));
    coder[CODE] = code - (ifOne & bound);
    odds[index] = chance + ((~ifOne & (2048 - chance)) >> 5) - ((ifOne & chance) >> 5);
    this.refill();
    return bit;
  }

  /** A number, from its highest bit. @param {Uint16Array} odds @param {number} start @param {number} count */
  tree(odds, start, count) {
    let node = 1;
    for (let i = 0; i < count; i++) node = node * 2 + this.bit(odds, start + node);
    return node - (1 << count);
  }

  /** From its lowest bit. @param {Uint16Array} odds @param {number} start @param {number} count */
  reversedTree(odds, start, count) {
    const forwards = this.tree(odds, start, count);
    let number = 0;
    for (let i = 0; i < count; i++) number = number * 2 + ((forwards >> i) & 1);
    return number;
  }

  /** At even odds. @param {number} count */
  plain(count) {
    let number = 0;
    for (let i = 0; i < count; i++) {
      coder[RANGE] >>>= 1;
      const bit = +(coder[CODE] >>> 0 >= coder[RANGE] >>> 0);
      coder[CODE] -= (0 - bit) & coder[RANGE];
      number = number * 2 + bit;
      this.refill();
    }
    return number;
  }

  /** How long a copy is, less 2. @param {Uint16Array} odds */
  length(odds) {
    if (!this.bit(odds, 0)) return this.tree(odds, 8, 3);
    return this.bit(odds, 1) ? 16 + this.tree(odds, 32, 8) : 8 + this.tree(odds, 16, 3);
  }
}

/** LZMA, with the settings of `build.rs`. No browser has it built in. @param {Uint8Array} input */
function fromLzma(input) {
  const [SIZE_AT, HEADER, AFTER_COPY] = [5, 13, 7];
  const out = new Uint8Array(new DataView(input.buffer).getUint32(SIZE_AT, true));
  const bits = new Bits(input, HEADER);
  const even = (/** @type {number} */ count) => new Uint16Array(count).fill(1024);
  const [isCopy, isAgain, isOlder, isOlderStill, isOldest, isLong] = Array(6).fill(12).map(even);
  const [literals, newLengths, oldLengths] = [0x300 * 16, 288, 288].map(even);
  const [sizes, middleBits, lowBits] = [64 * 4, 128, 16].map(even);
  /** How far back the last four copies began, less 1. */
  let [back, back1, back2, back3] = [0, 0, 0, 0];
  let state = 0;
  let at = 0;

  function literal() {
    const start = at === 0 ? 0 : 0x300 * (out[at - 1] >> 4);
    let node = 1;
    // After a copy, the byte that would have come next predicts this one until they differ.
    for (let shift = 7, agrees = state >= AFTER_COPY; agrees && shift >= 0; shift--) {
      const expected = (out[at - back - 1] >> shift) & 1;
      node = node * 2 + bits.bit(literals, start + ((1 + expected) << 8) + node);
      agrees = (node & 1) === expected;
    }
    while (node < 256) node = node * 2 + bits.bit(literals, start + node);
    out[at++] = node;
    state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
  }

  /** @param {number} length */
  function distance(length) {
    const size = bits.tree(sizes, 64 * Math.min(length, 3), 6);
    if (size < 4) return size;
    const count = (size >> 1) - 1;
    const least = (2 | (size & 1)) << count;
    if (size < 14) return least + bits.reversedTree(middleBits, least - size, count);
    return least + bits.plain(count - 4) * 16 + bits.reversedTree(lowBits, 0, 4);
  }

  function copy() {
    const wasCopy = state >= AFTER_COPY;
    const last = back;
    let length = 2;
    if (!bits.bit(isAgain, state)) {
      length += bits.length(newLengths);
      back = distance(length - 2);
      back3 = back2;
      back2 = back1;
      back1 = last;
      state = wasCopy ? 10 : 7;
    } else {
      if (!bits.bit(isOlder, state)) {
        if (!bits.bit(isLong, state)) length = 1;
      } else if (!bits.bit(isOlderStill, state)) {
        [back, back1] = [back1, last];
      } else if (!bits.bit(isOldest, state)) {
        [back, back1, back2] = [back2, last, back1];
      } else {
        [back, back1, back2, back3] = [back3, last, back1, back2];
      }
      state = wasCopy ? 11 : length === 1 ? 9 : 8;
      if (length > 1) length += bits.length(oldLengths);
    }
    let to = at;
    for (let from = to - back - 1; length > 0; length--) out[to++] = out[from++];
    at = to;
  }

  while (at < out.length) {
    if (bits.bit(isCopy, state)) copy();
    else literal();
  }
  return out;
}
