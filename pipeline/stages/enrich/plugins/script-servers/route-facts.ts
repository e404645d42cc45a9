import { asText, type Call, type Fact, HOLE, itemsOf, type Runnable, templateText, type Value } from "../../plugin.ts";
import { fromColonPath, joinPaths } from "../common/route-paths.ts";

export const VERBS = ["get", "post", "put", "patch", "delete", "head", "options", "all"];

/** Each path that a string or an array of them can be, with a hole for what the code does not fix. */
export function pathsIn(value: Value): string[] {
  return asText(itemsOf(value)).map(({ template }) => templateText(template));
}

/** A route for each verb and path, or a gap where the path is not fixed. */
export function routeFacts(
  { holder, at }: Pick<Call, "holder" | "at">,
  verbs: readonly string[],
  paths: readonly string[],
  handlers: readonly Runnable[],
): Fact[] {
  return verbs.flatMap((verb) => {
    const method = verb.toUpperCase() === "ALL" ? "ANY" : verb.toUpperCase();
    return paths.map((written): Fact => {
      const path = fromScriptPath(written);
      if (!path.includes(HOLE)) return { kind: "route", holder, at, method, path, handlers };
      const name = `${method} ${path.replaceAll(HOLE, "{}")}`;
      return { kind: "gap", holder, at, gap: { kind: "route", name, reason: "path_not_fixed" } };
    });
  });
}

/** Express 5 puts what is optional in braces, as in `/pets{/:id}` and `/{*rest}`. */
function fromScriptPath(path: string): string {
  const plain = path.replaceAll(/\{(\/?:\w+)\}/g, "$1?").replace(/\{(\/?\*\w+)\}$|\(\.\*\)$/, (_, rest = "*") => rest);
  return fromColonPath(joinPaths(plain)).replace(/([^/{])\*$/, "$1/{*}");
}

/** A prefix that comes from a setting is left out, with a gap: requests can still find the routes by their base path. */
export function knownPrefix(
  prefix: string,
  { holder, at }: Pick<Call, "holder" | "at">,
): { prefix: string; gaps: Fact[] } {
  const [, first, ...rest] = joinPaths(prefix).split("/");
  if (first !== HOLE) return { prefix, gaps: [] };
  const gap = { kind: "route", name: joinPaths(prefix).replaceAll(HOLE, "{}"), reason: "prefix_not_fixed" } as const;
  return { prefix: rest.join("/"), gaps: [{ kind: "gap", holder, at, gap }] };
}
