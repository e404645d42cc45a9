import { ImportsAnswer, ImportsInput } from "../../schemas/answers/imports.ts";
import { findGaps } from "./find-gaps.ts";
import { importAccounts } from "./import-accounts.ts";
import { reposNamed } from "./load-symbols.ts";
import { page } from "./page.ts";
import type { Query } from "./query.ts";

export const imports: Query<ImportsInput, ImportsAnswer> = {
  name: "imports",
  description:
    "List the imported graphs, indexes, API documents and logs, with what was kept, merged or dropped, and why. " +
    "Use it when imported code or a route seems to be missing.",
  example: { kind: "scip" },
  input: ImportsInput,
  output: ImportsAnswer,
  needs: [],
  async run(input, { snapshot }) {
    const shown = page(snapshot, input);
    // An import can fail by naming a repository that the estate lacks.
    const repos = input.repo === undefined ? undefined : reposNamed(snapshot, input.repo);
    const found = importAccounts(await snapshot.rows("imports")).filter(
      ({ repo, kind }) => (repos?.includes(repo) ?? true) && (input.kind ?? kind) === kind,
    );
    return {
      ...shown.header(found.length),
      imports: shown.of(found),
      ...(await findGaps(snapshot, shown, () => false)),
    };
  },
};
