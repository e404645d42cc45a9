import { hash } from "node:crypto";

export interface TokenHash {
  readonly start: () => void;
  /** A node, whose children follow until it is closed. */
  readonly open: (kind: number, text: string) => void;
  readonly close: () => void;
  readonly digest: () => string;
}

/** No node has this kind. */
const CLOSE = 0xffff;
const HEADING_UNITS = 2;

/** Hashes trees one after another through one buffer, which makes no garbage. */
export function tokenHash(): TokenHash {
  let units = new Uint16Array(4096);
  let length = 0;

  function reserve(count: number): void {
    if (length + count <= units.length) return;
    const full = units;
    units = new Uint16Array(2 * (length + count));
    units.set(full);
  }

  return {
    start: () => void (length = 0),
    open(kind, text) {
      reserve(HEADING_UNITS + text.length);
      units[length++] = kind;
      units[length++] = text.length;
      for (let at = 0; at < text.length; at++) units[length++] = text.charCodeAt(at);
    },
    close() {
      reserve(1);
      units[length++] = CLOSE;
    },
    digest: () => hash("sha256", units.subarray(0, length)).slice(0, 16),
  };
}
