import type { FileKey } from "../../../../../schemas/estate.ts";

/** A file that people wrote. */
export interface Origin {
  readonly key: FileKey;
  readonly text: string;
}

/** Text that stands for what is written at an offset. When empty, it only gives a place to what follows. */
interface Placed {
  readonly text: string;
  readonly origin: Origin;
  readonly offset: number;
}

/** A bare string is scaffolding: its names are no uses. */
export type Code = string | Placed | readonly Code[];

export interface Segment {
  readonly start: number;
  readonly length: number;
  readonly origin: Origin;
  readonly offset: number;
}

/** Markup is rewritten as script, so that one binder and one checker serve both. */
export interface GeneratedScript {
  readonly text: string;
  /** In order of `start`. */
  readonly segments: readonly Segment[];
}

export function generateScript(code: Code): GeneratedScript {
  const segments: Segment[] = [];
  let text = "";
  const add = (part: Code): void => {
    if (typeof part === "string") text += part;
    else if ("text" in part) {
      segments.push({ start: text.length, length: part.text.length, origin: part.origin, offset: part.offset });
      text += part.text;
    } else part.forEach(add);
  };
  add(code);
  return { text, segments };
}

export function placed(origin: Origin, offset: number, text = ""): Code {
  return { text, origin, offset };
}

export function copied(origin: Origin, start: number, end: number): Code {
  return placed(origin, start, origin.text.slice(start, end));
}

export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly code: Code;
}

/** A stretch of a file with edits that do not overlap. */
export function edited(origin: Origin, start: number, end: number, edits: readonly Edit[]): Code {
  const sorted = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
  return [
    sorted.map((edit, index) => [copied(origin, sorted[index - 1]?.end ?? start, edit.start), edit.code]),
    copied(origin, sorted.at(-1)?.end ?? start, end),
  ];
}

export function listed(items: readonly Code[]): Code {
  return items.map((item, index) => (index === 0 ? item : [", ", item]));
}
