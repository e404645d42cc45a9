import {
  asText,
  type Call,
  type Code,
  type CodeSymbol,
  declaringType,
  HOLE,
  stringsOf,
  templateText,
  text,
  type Value,
} from "../../../plugin.ts";
import type { Env } from "../constructor-chain.ts";
import type { RouteGroup } from "./route-group.ts";

/**
 * A group's prefix, also where reflection finds the class that maps on it and names the group after that class.
 * Empty where the group comes from somewhere that we cannot see.
 */
export function scannedPrefix({ prefix, isGivenGroup }: RouteGroup, call: Call, code: Code): Value {
  if (!isGivenGroup && stringsOf(prefix).length === prefix.length) return prefix;
  for (let frame: Env["frame"] | undefined = call.env.frame; frame; frame = frame.call?.env.frame) {
    const type = declaringType(frame.holder);
    const scan = type && code.calls("MapGroup").find((it) => !it.target && scansFor(it, type, code));
    if (!type || !scan) continue;
    if (!isGivenGroup) return named(prefix, type, scan, code).flatMap(text);
    return named(scan.arg(0), type, scan, code).flatMap((start) =>
      stringsOf(prefix).flatMap((rest) => text(start + rest)),
    );
  }
  return isGivenGroup ? [] : prefix;
}

function scansFor({ holder: { file } }: Call, type: CodeSymbol, code: Code): boolean {
  if (!/\b(Get(Exported)?Types|(Defined|Exported)Types)\b/.test(file.source.text)) return false;
  const bases = code.hierarchy.supertypes(type).filter(({ symbol }) => symbol !== type.id);
  return file.bound.uses.some(({ target }) => bases.some(({ symbol }) => symbol === target));
}

/** The one hole stands for the class's name, unless the class has a property for it that the scan reads. */
function named(prefix: Value, type: CodeSymbol, scan: Call, code: Code): string[] {
  const words = new Set(scan.holder.file.source.text.match(/\w+/g));
  const [own] = type.members.flatMap((it) =>
    it.kind === "property" && words.has(it.name) ? stringsOf(code.valueOf(it)) : [],
  );
  if (own?.startsWith("/")) return [own];
  return asText(prefix)
    .map(({ template }) => templateText(template))
    .filter((written) => written.split(HOLE).length <= 2 && /\w/.test(written))
    .map((written) => written.replace(HOLE, own ?? type.name));
}
