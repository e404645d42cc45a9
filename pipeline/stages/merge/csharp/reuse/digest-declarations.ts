import { createHash } from "node:crypto";
import type { CSharpFacts, CSharpFile, MemberFact } from "../../../../../schemas/csharp-facts.ts";
import { compareText } from "../../../../text/compare-text.ts";
import { append, groupBy } from "../../../../graph/multimap.ts";
import { generateMembers } from "../generate-members.ts";

/** For each project, a digest of all that binding one of its files can read from other files. */
export function digestDeclarations({ projects, files }: CSharpFacts): Map<string, string> {
  const owned = groupBy(files, ({ project }) => project);
  const own = new Map<string, string>();
  const leadsTo = new Map<string, string[]>();
  for (const { key, references, usings } of projects) {
    const hash = createHash("sha256").update(JSON.stringify([key, references, usings]));
    for (const file of owned.get(key) ?? []) hash.update(outline(file));
    own.set(key, hash.digest("hex"));
    leadsTo.set(key, [...references]);
  }
  // A linked file's names are resolved in the project that owns it.
  for (const { project, linkedInto } of files) for (const other of linkedInto) append(leadsTo, other, project);

  return new Map(
    projects.map(({ key }) => {
      const seen = new Set([key]);
      for (const project of seen) for (const next of leadsTo.get(project) ?? []) seen.add(next);
      const digests = [...seen].toSorted(compareText).map((it) => own.get(it));
      return [
        key,
        createHash("sha256")
          .update(JSON.stringify([key, digests]))
          .digest("hex"),
      ];
    }),
  );
}

export function digestFacts({ key, facts }: CSharpFile): string {
  return key ?? createHash("sha256").update(JSON.stringify(facts)).digest("hex");
}

/** What no other file can see. Attributes count through the members that they generate. */
const UNSEEN: ReadonlySet<string> = new Set<keyof MemberFact>([
  "at",
  "startLine",
  "endLine",
  "hash",
  "attributes",
  "chain",
  "body",
  "value",
  "metrics",
]);

function outline({ file, linkedInto, facts }: CSharpFile): string {
  return JSON.stringify([file, linkedInto, facts.statementsAt !== undefined, facts.root], (key, value) => {
    if (UNSEEN.has(key)) return undefined;
    return key === "members" ? [value, generateMembers(value)] : value;
  });
}
