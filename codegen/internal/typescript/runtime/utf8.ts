/** How many characters are made by one call, which takes each as an argument. */
const chunk = 8192;

/** Returns the text, or undefined if the bytes are not UTF-8. Not every host has a TextDecoder. */
export function decode(bytes: Uint8Array): string | undefined {
  const pieces: string[] = [];
  const units: number[] = [];
  for (let at = 0; at < bytes.length; ) {
    at = decodeChunk(bytes, at, units);
    if (at < 0) return undefined;
    pieces.push(String.fromCharCode.apply(null, units));
  }
  return pieces.join("");
}

/** Fills the list with UTF-16, and returns where it stopped, or -1. */
function decodeChunk(bytes: Uint8Array, at: number, units: number[]): number {
  let count = 0;
  for (const end = bytes.length; at < end && count < chunk; ) {
    let code = bytes[at++]!;
    if (code >= 0x80) {
      const more = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : 1;
      if (code < 0xc2 || code > 0xf4 || at + more > end) return -1;
      code &= 0x3f >> more;
      for (let i = 0; i < more; i++) {
        const next = bytes[at++]! ^ 0x80;
        if (next > 0x3f) return -1;
        code = (code << 6) | next;
      }
      if (more === 2 && (code < 0x800 || code >> 11 === 0x1b)) return -1;
      if (more === 3) {
        if (code < 0x10000 || code > 0x10ffff) return -1;
        units[count++] = 0xd7c0 + (code >> 10);
        code = 0xdc00 + (code & 0x3ff);
      }
    }
    units[count++] = code;
  }
  units.length = count;
  return at;
}

/** Returns the length in UTF-16 of a stretch of sound UTF-8, or -1 if it ends inside a character. */
export function measure(bytes: Uint8Array, from: number, to: number): number {
  let length = 0;
  let at = from;
  for (; at < to; length++) {
    const byte = bytes[at]!;
    at += byte < 0x80 ? 1 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
    if (byte >= 0xf0) length++;
  }
  return at === to ? length : -1;
}
