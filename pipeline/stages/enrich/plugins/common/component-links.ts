import type { Code, CodeSymbol, Fact } from "../../plugin.ts";

/** Showing a component runs its markup, its constructor and the hooks that the framework calls. */
export function* componentLinks(component: CodeSymbol, hooks: RegExp, code: Code): Iterable<Fact> {
  const members = code.hierarchy.membersOf(component);
  const template = members.find(({ kind }) => kind === "template");
  const constructor = members.find(({ kind }) => kind === "constructor");
  if (template) yield { kind: "link", from: component, to: template, self: component, relation: "renders" };
  for (const member of members) {
    if (member === constructor || (hooks.test(member.name) && member.body)) {
      yield { kind: "link", from: component, to: member, self: component, relation: "calls" };
    }
  }
}
