// A cursor into one list or text beside an answer's results. It holds all that is needed to get that answer again.
import type { More } from "../../../schemas/answers/tool-answer.ts";
import { UserError } from "../../../schemas/user-error.ts";
import { isRecord } from "../../text/is-record.ts";
import type { Cut, Path } from "./cut-value.ts";

/** The page that a query was asked for. */
export interface Asked {
  readonly cursor: string;
  readonly limit: number;
  /** The lists beside the results are whole. */
  readonly isWhole: boolean;
}

export interface PartCursor extends Asked {
  /** Positions and not keys, since a column's name can be of any length. */
  readonly positions: readonly number[];
  readonly from: number;
}

const FORM = /^([^~]+)~([1-9]\d{0,4})(w?)~(\d{1,9}(?:\.\d{1,9})*)~(\d{1,12})$/;

export function readPartCursor(text: string | undefined): PartCursor | undefined {
  const [, cursor, limit, whole, positions, from] = FORM.exec(text ?? "") ?? [];
  if (cursor === undefined || positions === undefined) return undefined;
  return {
    cursor,
    limit: Number(limit),
    isWhole: whole === "w",
    positions: positions.split(".").map(Number),
    from: Number(from),
  };
}

export function pathAt(answer: unknown, positions: readonly number[]): Path {
  let value = answer;
  return positions.map((position) => {
    const key = Array.isArray(value) ? position : isRecord(value) ? Object.keys(value)[position] : undefined;
    value = key === undefined ? undefined : childOf(value, key);
    if (key === undefined || value === undefined) throw strayCursor();
    return key;
  });
}

export function strayCursor(): UserError {
  return new UserError("The cursor is not from this question.", "Give it with the arguments that it came from.");
}

export function childOf(value: unknown, key: string | number): unknown {
  if (Array.isArray(value)) return value[Number(key)];
  return isRecord(value) ? value[key] : undefined;
}

export function moreOf(answer: unknown, asked: Asked, { path, unit, shown, total, isSample }: Cut, from = 0): More {
  let value = answer;
  const steps = path.map((key) => {
    const position = isRecord(value) ? Object.keys(value).indexOf(String(key)) : key;
    value = childOf(value, key);
    const kind = typeof key === "number" && isRecord(value) && "nodes" in value ? value.kind : undefined;
    return {
      position,
      name: typeof kind === "string" ? `[${kind}]` : typeof key === "number" ? `[${key}]` : `.${key}`,
    };
  });
  const page = `${asked.cursor}~${asked.limit}${asked.isWhole || isSample ? "w" : ""}`;
  const cursor = `${page}~${steps.map(({ position }) => position).join(".")}~${from + shown}`;
  const field = steps.map(({ name }) => name.slice(0, 60)).join("");
  return { field: field.slice(1), unit, from, shown, total, cursor: from + shown < total ? cursor : null };
}
