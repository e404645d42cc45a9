import type { Code, CodeSymbol, Fact } from "../../plugin.ts";

/** Showing a component runs its markup, its constructor and the hooks that the framework calls. */
export function* componentLinks(component: CodeSymbol, hooks: RegExp, code: Code): Iterable<Fact> {
  const members = code.hierarchy.membersOf(component);
  const constructor = members.find(({ kind }) => kind === "constructor");
  for (const member of members) {
    // A subclass's markup replaces its base's.
    if (
      member.kind === "template" &&
      member === members.find(({ kind, name }) => kind === "template" && name === member.name)
    ) {
      yield { kind: "link", from: component, to: member, self: component, relation: "renders" };
    }
    if (member === constructor || (hooks.test(member.name) && member.body)) {
      yield { kind: "link", from: component, to: member, self: component, relation: "calls" };
    }
  }
}
