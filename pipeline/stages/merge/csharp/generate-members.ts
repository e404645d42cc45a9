import type { MemberFact, NameSyntax, Syntax } from "../../../../schemas/csharp-facts.ts";

/** The modifier of a member that no source spells. */
export const GENERATED = "generated";

/** The properties that the MVVM Toolkit's source generator adds, each placed at the member that asks for it. */
export function generateMembers(members: readonly MemberFact[]): MemberFact[] {
  const generated: MemberFact[] = [];
  for (const member of members) {
    if (member.kind === "field" && isMarked(member, "ObservableProperty")) generated.push(observable(member, members));
    else if (member.kind === "method" && isMarked(member, "RelayCommand")) generated.push(command(member));
  }
  return generated;
}

function isMarked({ attributes = [] }: MemberFact, name: string): boolean {
  return attributes.some(({ type }) => type.name === name || type.name === `${name}Attribute`);
}

function propertyFor(source: MemberFact, name: string, type: MemberFact["type"], items: readonly Syntax[]): MemberFact {
  const { at, startLine, endLine, hash } = source;
  const body: Syntax = { kind: "block", items };
  return {
    kind: "property",
    name,
    at,
    startLine,
    endLine,
    hash,
    visibility: "public",
    modifiers: [GENERATED],
    type,
    body,
  };
}

function nameAt({ at }: MemberFact, name: string): NameSyntax {
  return { kind: "name", name, at };
}

/** `_title` gives `Title`, whose setter calls `OnTitleChanging` and `OnTitleChanged`. */
function observable(field: MemberFact, siblings: readonly MemberFact[]): MemberFact {
  const name = field.name.replace(/^(?:m_|_+)?(.)/, (_, first: string) => first.toUpperCase());
  const hooks = siblings
    .filter((it) => it.name === `On${name}Changing` || it.name === `On${name}Changed`)
    .map((hook): Syntax => {
      const args = (hook.parameters ?? []).map(() => ({ value: nameAt(field, "value") }));
      return { kind: "call", callee: nameAt(field, hook.name), args };
    });
  return propertyFor(field, name, field.type, [...hooks, { kind: "return", value: nameAt(field, field.name) }]);
}

/** `OnSaveAsync` gives `SaveCommand`, which stands for the method. */
function command(method: MemberFact): MemberFact {
  const name = `${method.name.replace(/^On(?=\P{Ll})|Async$/gu, "")}Command`;
  const type = { kind: "named", name: "IRelayCommand", at: 0 } as const;
  return propertyFor(method, name, type, [{ kind: "other", items: [nameAt(method, method.name)] }]);
}
