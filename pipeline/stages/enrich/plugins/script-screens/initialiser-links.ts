import type { Code, CodeSymbol, Fact } from "../../plugin.ts";

/** Making a component runs the initialisers of its fields. Those that only ask the framework for something lead nowhere. */
export function* initialiserLinks(component: CodeSymbol, code: Code): Iterable<Fact> {
  for (const field of code.hierarchy.membersOf(component)) {
    if (field.kind !== "field" || field.isStatic || !field.value) continue;
    const acts = code.body(field).sites.some(({ expr }) => {
      if (expr.kind === "new") return expr.target !== undefined;
      return expr.kind === "call" && !(expr.callee.kind === "name" && expr.callee.library?.startsWith("@angular/core"));
    });
    if (acts) yield { kind: "link", from: component, to: field, self: component, relation: "calls" };
  }
}
