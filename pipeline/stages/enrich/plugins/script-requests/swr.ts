import {
  asText,
  type Call,
  type Code,
  type Effect,
  HOLE,
  type Plugin,
  templateText,
  unknown,
  type Value,
} from "../../plugin.ts";
import { request, underBase } from "./addresses.ts";
import { mentions } from "./mentions.ts";

export const swr: Plugin = {
  name: "swr",
  sinks: (code) => (mentions(code, /["']swr\b/) ? [{ names: ["default"], read: (call) => read(code, call) }] : []),
};

/** The library hands the key to a fetcher. A key that is a path is what it gets, under a base that it may add. */
function read(code: Code, call: Call): Effect[] {
  if (!/^swr(\/(immutable|infinite))?$/.test(call.library ?? "") || ignoresKey(call.arg(1))) return [];
  const keys = call
    .arg(0)
    .flatMap((it) => (it.kind === "lambda" || it.kind === "symbol" ? code.resultOf([it]) : [it]))
    .flatMap((it) => (it.kind === "array" ? (it.items()[0] ?? []) : [it]));
  if (keys.some((it) => it.kind === "unknown" && it.open)) return [{ kind: "unknown", open: true }];
  const paths = asText(keys).filter(({ template }) => /^(https?:)?\//.test(templateText(template).replace(HOLE, "")));
  return paths.length > 0 ? [request([], underBase(unknown("fetcher"), paths))] : [];
}

function ignoresKey(fetcher: Value): boolean {
  return fetcher.some(
    (it) =>
      (it.kind === "lambda" && it.expr.parameters.length === 0) ||
      (it.kind === "symbol" && !it.symbol.parameters?.length),
  );
}
