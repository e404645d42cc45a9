import type { Call, Code } from "../../plugin.ts";

/** Whether a manifest names the library or, where there is none, code calls one of its entry points. */
export function usesLibrary(code: Code, library: RegExp, ...entryPoints: readonly string[]): boolean {
  if (code.projects.all.some(({ kind, packages }) => kind === "script" && packages.some((it) => library.test(it))))
    return true;
  return code.calls("default", "*", ...entryPoints).some((call) => library.test(call.library ?? ""));
}

/** A script's call of a member that the estate does not declare. */
export function isLibraryMethod({ expr, target, holder }: Call): boolean {
  return !target && !holder.file.isDotnet && receiverOf(expr) !== undefined;
}

export function receiverOf(expr: Call["expr"]): Extract<Call["expr"], { kind: "name" }>["on"] {
  return expr.kind === "call" && expr.callee.kind === "name" ? expr.callee.on : undefined;
}
