import type { FileFacts, MemberFact, NamespaceFact } from "../../../../schemas/csharp-facts.ts";
import { readFile } from "../csharp/read-file.ts";
import { readMarkupCall } from "./read-markup-call.ts";
import { TEMPLATE, translateRazor } from "./translate-razor.ts";

export function run(input: { readonly text: string }): FileFacts {
  const facts = readFile(translateRazor(input.text), readMarkupCall);
  return { ...facts, root: markTemplate(facts.root) };
}

function markTemplate(namespace: NamespaceFact): NamespaceFact {
  const mark = (member: MemberFact): MemberFact =>
    member.name === TEMPLATE
      ? { ...member, kind: "template", name: "<template>", type: undefined, parameters: undefined }
      : member;
  return {
    ...namespace,
    namespaces: namespace.namespaces.map(markTemplate),
    types: namespace.types.map((type) => ({ ...type, startLine: 1, members: type.members.map(mark) })),
  };
}
