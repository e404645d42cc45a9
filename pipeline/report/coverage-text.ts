import { Subject, type CoverageAnswer, type Miss, type Tally } from "../../schemas/answers/coverage.ts";
import { columns } from "./columns.ts";
import { aside, counts, more, number, phrase, section, where, type Spell } from "./phrases.ts";

const WORDS: Readonly<Record<Subject, { readonly name: string; readonly sought: string }>> = {
  requests: { name: "Requests", sought: "a route" },
  data: { name: "Data calls", sought: "a target" },
  routes: { name: "Routes", sought: "a client" },
  procedures: { name: "Procedures", sought: "a caller" },
};

export function coverageText({ repos, reasons, misses, imports }: CoverageAnswer, spell: Spell): string[] {
  return [
    ...repos.flatMap((repo) => {
      const rows = Subject.options
        .filter((subject) => repo[subject].total + repo[subject].outside > 0)
        .map((subject) => [`${WORDS[subject].name} with ${WORDS[subject].sought}`, figures(repo[subject])]);
      return section(
        repo.repo,
        rows.length > 0 ? columns(rows) : ["No request, data call, route or procedure was recognised."],
      );
    }),
    ...reasons.flatMap(({ subject, reason, total }) => {
      const listed = misses.filter((miss) => miss.subject === subject && miss.reason === reason);
      const title = `${WORDS[subject].name}, ${phrase(reason)}: ${number(total)}`;
      return listed.length > 0 ? section(title, [...missLines(listed), ...more(total, listed.length)]) : [];
    }),
    ...section(
      "On other pages:",
      reasons
        .filter(({ subject, reason }) => !misses.some((miss) => miss.subject === subject && miss.reason === reason))
        .map(
          ({ subject, reason, total }) =>
            `${WORDS[subject].name}, ${phrase(reason)}: ${number(total)}  (${spell("only", subject)})`,
        ),
    ),
    ...(imports ? ["", `Imports: ${counts(imports)}. The query \`imports\` says what each kept and dropped.`] : []),
  ];
}

function figures({ total, found, possible, partly, outside }: Tally): string {
  const note = (count: number, words: string): string => (count > 0 ? `${number(count)} ${words}` : "");
  const notes = [note(possible, "of them only possibly"), note(partly, "more in part")];
  return `${number(found)} of ${number(total)}${aside(...notes)}${outside > 0 ? `, and ${note(outside, "to hosts outside the estate")}` : ""}`;
}

function missLines(misses: readonly Miss[]): string[] {
  return [...new Set(misses.map(({ fix }) => fix))].flatMap((fix) => [
    ...columns(
      misses
        .filter((miss) => miss.fix === fix)
        .map((miss) => [
          miss.name + aside(miss.status === "partly" ? "other targets were found" : ""),
          where(miss) + aside(miss.suspect ? `perhaps from ${where(miss.suspect)}` : ""),
        ]),
    ),
    ...(fix === null ? [] : [`fix: ${fix}`]),
  ]);
}
