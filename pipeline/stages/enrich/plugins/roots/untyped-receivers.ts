import { type Code, type CodeSymbol, type Fact, isClass, type Plugin } from "../../plugin.ts";
import { mention } from "./root-of.ts";

/** Calls on what a library returns. The binder takes them for the library's, but they can be the estate's. */
export const untypedReceivers: Plugin = {
  name: "untyped_receivers",
  declare: (code) => [...extensionCalls(code), ...locatedServices(code)],
};

function* extensionCalls(code: Code): Iterable<Fact> {
  for (const type of code.classes) {
    if (!type.file.isDotnet || !type.isStatic) continue;
    for (const method of type.members) {
      const [receiver, ...rest] = method.parameters ?? [];
      if (!receiver || receiver.type?.symbol || !method.signature?.includes("(this ")) continue;
      for (const { expr, holder } of code.sitesNamed(method.name)) {
        if (expr.kind !== "call" || expr.callee.kind !== "name" || expr.args.length > rest.length) continue;
        const { target, candidates, on, onType } = expr.callee;
        // A library's generic type often extends its plain namesake.
        if (target || candidates || !on || (onType && onType.name !== receiver.type?.name)) continue;
        if (code.projects.closure(holder.file.project).has(method.file.project))
          yield { ...mention(holder, method), confidence: "possible", place: { holder, at: expr.callee } };
      }
    }
  }
}

/** `container.get(Mailer).send()`, in a script. */
function* locatedServices(code: Code): Iterable<Fact> {
  const classOf = (id: string | undefined): CodeSymbol[] => [code.symbols.get(id) ?? []].flat().filter(isClass);
  for (const { expr, holder, target } of code.calls("get", "resolve", "create")) {
    const token = expr.kind === "call" && !target && !holder.file.isDotnet ? expr.args[0] : undefined;
    for (const type of token?.kind === "name" ? classOf(token.target) : []) {
      for (const { expr: call } of code.body(holder).sites) {
        if (call.kind !== "call" || call.callee.kind !== "name" || call.callee.target || !call.callee.on) continue;
        const at = call.callee;
        const method = code.hierarchy.membersOf(type).find(({ name }) => name === at.name);
        if (method && call !== expr)
          yield { ...mention(holder, method), confidence: "possible", place: { holder, at } };
      }
    }
  }
}
