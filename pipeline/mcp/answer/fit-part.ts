import { printable } from "../../report/printable.ts";
import { isRecord } from "../../text/is-record.ts";
import { cutValue, firstItems, firstText, totalOf, type Cut, type Cutting, type Path } from "./cut-value.ts";
import type { Fitting } from "./fit-answer.ts";
import { childOf, moreOf, pathAt, strayCursor, type PartCursor } from "./part-cursor.ts";
import { bytesIn, largest, shareOf, type Forms } from "./room.ts";
import { moreLines, partLines } from "./tool-text.ts";

/** What an answer says of its own age. */
export interface Closing {
  readonly lines: readonly string[];
  readonly fields: Readonly<Record<string, unknown>>;
}

/** The next stretch of one list or text. The rest of the answer keeps its shape and totals, and little else. */
export function fitPart(
  { answer, paged }: Fitting,
  cursor: PartCursor,
  tokens: number,
  close: (page: Record<string, unknown>) => Closing,
): Forms {
  const path = pathAt(answer, cursor.positions);
  const value = path.reduce(childOf, answer);
  const bare: Cutting = { bytes: 0, samples: "drop", cuts: [] };

  function around(owner: unknown, depth: number, part: unknown): unknown {
    const key = path[depth];
    if (key === undefined) return part;
    const inner = around(childOf(owner, key), depth + 1, part);
    if (Array.isArray(owner)) return [inner];
    const rest = cutValue(owner, [], bare);
    return { ...(isRecord(rest) ? rest : {}), [key]: inner };
  }

  const frame = Object.fromEntries(
    Object.entries(answer).map(([key, it]) => [
      key,
      paged.includes(key) && Array.isArray(it) ? [] : cutValue(it, [], bare, totalOf(answer, key, true)),
    ]),
  );

  function formsOf(bytes: number): Forms {
    const cutting: Cutting = { bytes, samples: "keep", cuts: [] };
    const { part, ...cut } = stretchOf(value, path, cursor.from, cutting);
    const own = moreOf(answer, cursor, { ...cut, path, isSample: false }, cursor.from);
    const more = [own, ...cutting.cuts.map((it) => moreOf(answer, cursor, it))];
    const [key = ""] = path;
    const page: Record<string, unknown> = { ...frame, cursor: own.cursor, more, [key]: around(answer[key], 1, part) };
    const closing = close(page);
    const lines = [
      ...partLines(part, own, typeof value === "string" ? value.slice(0, cursor.from) : ""),
      ...moreLines(null, 0, more),
      ...closing.lines,
    ];
    const structured = { ...page, ...closing.fields, [key]: page[key] };
    return { text: lines.map(printable).join("\n"), structured };
  }
  return formsOf(largest(0, bytesIn(tokens), Math.ceil(tokens / 25), (it) => shareOf(formsOf(it), tokens) <= 1));
}

type Stretch = Pick<Cut, "unit" | "shown" | "total"> & { readonly part: unknown };

function stretchOf(value: unknown, path: Path, from: number, cutting: Cutting): Stretch {
  if (typeof value === "string") {
    const part = firstText(value.slice(from), cutting.bytes);
    return { part, unit: "characters", shown: part.length, total: value.length };
  }
  if (typeof value !== "object" || value === null) throw strayCursor();
  const entries: [string | number, unknown][] = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  const kept = firstItems(entries.slice(from), cutting, ([key, item], _, inner): [string, unknown] => [
    firstText(String(key), 0),
    cutValue(item, [...path, key], inner),
  ]);
  const part = Array.isArray(value) ? kept.map(([, item]) => item) : Object.fromEntries(kept);
  return { part, unit: "items", shown: kept.length, total: entries.length };
}
