import { HOLE, holesOf, type Template, templateText } from "../values/template.ts";

/** A request's address, cut into what picks the service and what picks the route. */
export interface RequestUrl {
  /** With its port, in lower case; empty where the code gives none. */
  readonly host: string;
  /** Something that the code does not fix may stand before the path. */
  readonly hasUnknownBase: boolean;
  /** The name that the unknown base has in the code. */
  readonly baseLabel: string;
  readonly segments: readonly string[];
  readonly isBaseOpen: boolean;
  readonly isPathOpen: boolean;
}

const ORIGIN = new RegExp(`^(?:[a-z+${HOLE}]+:)?//([^/]*)`, "i");
const NO_HOLE = new RegExp(`[^${HOLE}]`);
const LEADING_HOLES = new RegExp(`^${HOLE}+`);

export function parseRequestUrl(template: Template): RequestUrl {
  const written = templateText(template)
    .replace(/[?#&][^]*/, "")
    .trim();
  const holes = holesOf(template).slice(0, written.split(HOLE).length - 1);
  const [origin = "", authority = ""] = ORIGIN.exec(written) ?? [];
  const base = origin || (LEADING_HOLES.exec(written)?.[0] ?? "");
  const path = written.slice(base.length);
  const baseHoles = holes.slice(0, base.split(HOLE).length - 1);
  const pathHoles = holes.slice(baseHoles.length);
  const segments = path.split("/").filter((segment) => segment !== "" && segment !== "." && segment !== "~");
  return {
    host: authority.replace(/.*@/, "").toLowerCase(),
    hasUnknownBase: baseHoles.length > 0 || (base === "" && !/^~?\//.test(path)),
    baseLabel: baseHoles.map(({ label }) => label).join(" "),
    segments,
    isBaseOpen: baseHoles.some(({ open }) => open),
    isPathOpen: pathHoles.some(({ open }) => open),
  };
}

export function hasLiteral(segments: readonly string[]): boolean {
  return segments.some((segment) => NO_HOLE.test(segment));
}
