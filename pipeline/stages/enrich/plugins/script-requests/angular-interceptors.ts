import {
  asText,
  type Atom,
  type Call,
  type Code,
  type CodeSymbol,
  concat,
  declaringType,
  scopesOf,
  union,
  type Value,
} from "../../plugin.ts";
import { isAbsolute, writtenOption } from "./addresses.ts";
import { runTogether } from "./mentions.ts";

interface Rewrite {
  /** The files that register the interceptor. */
  readonly users: readonly CodeSymbol["file"][];
  readonly url: Value;
  readonly isConditional: boolean;
}

/** Gives a request's address as it is after the interceptors that call `request.clone({ url })`. */
export function angularInterceptors(code: Code): (url: Value, call: Call) => Value {
  const rewrites = code.calls("clone").flatMap((clone) => rewriteAt(code, clone));
  return (url, { holder }) => {
    const active = rewrites.filter(({ users }) => users.some((file) => runTogether(code, file, holder.file)));
    if (active.length === 0) return url;
    return union(asText(url).map((atom) => (isAbsolute([atom]) ? [atom] : rewritten(atom, active))));
  };
}

function rewritten(url: Atom, rewrites: readonly Rewrite[]): Value {
  const results = rewrites.flatMap((rewrite) =>
    asText(rewrite.url).map(({ template }) =>
      concat(template.map((part) => (isOriginal(part) ? [url] : [{ kind: "text", template: [part] }]))),
    ),
  );
  return union(rewrites.every(({ isConditional }) => isConditional) ? [...results, [url]] : results);
}

function isOriginal(part: string | { readonly label: string }): boolean {
  return typeof part !== "string" && part.label === "url";
}

function rewriteAt(code: Code, clone: Call): Rewrite[] {
  if (clone.target || !clone.holder.file.source.text.includes("@angular/common/http")) return [];
  const url = asText(writtenOption(clone.arg(0), "url", clone)).filter(({ template }) => template.some(isOriginal));
  if (url.length === 0) return [];
  const interceptor = declaringType(clone.holder) ?? clone.holder;
  const isInline = code.calls("withInterceptors").some(({ holder }) => holder === clone.holder);
  const users = isInline ? [clone.holder.file] : usersOf(code, interceptor);
  return [{ users, url, isConditional: scopesOf(clone.env.point.scope).some(({ kind }) => kind === "branch") }];
}

/** Uses rather than reads, because providers often stand in a decorator. */
function usersOf(code: Code, { id }: CodeSymbol): CodeSymbol["file"][] {
  return code.symbols.files.filter((file) => !file.isTest && file.bound.uses.some(({ target }) => target === id));
}
