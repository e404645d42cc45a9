import type { Verdict, WhyLiveAnswer } from "../../schemas/answers/why-live.ts";
import { columns } from "./columns.ts";
import { aside, doubt, headline, phrase, section, where } from "./phrases.ts";

const TITLES: Readonly<Record<Verdict["status"], string>> = {
  live: "Live, by this path:",
  tests_only: "Only tests reach it:",
  unreached: "No root and no test reaches it.",
  unknown: "The build could not work out whether it is live.",
};

export function whyLiveText({ symbols }: WhyLiveAnswer): string[] {
  return symbols.flatMap((verdict) => {
    const { status, root, finding } = verdict;
    const start = root === null ? "test" : root === "log" ? "seen in a log" : `root (${root})`;
    const steps = verdict.steps.map((step) => [
      phrase(step.relation ?? step.link ?? start),
      step.name + aside(doubt(step.confidence)),
      where(step),
    ]);
    return [
      "",
      headline(verdict),
      ...(steps.length > 0 ? section(TITLES[status], columns(steps)) : ["", TITLES[status]]),
      ...section("Reported:", finding === null ? [] : [finding]),
    ];
  });
}
