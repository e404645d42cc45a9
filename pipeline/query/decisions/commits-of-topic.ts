import type { CommitRow } from "../../../schemas/history.ts";
import { cell } from "../../graph/cell.ts";
import { baseName } from "../../text/base-name.ts";
import { compareText } from "../../text/compare-text.ts";
import type { LoadedHistory } from "./load-history.ts";
import { matchTopic, stemsOf, wordFinder } from "./match-topic.ts";
import { bestFirst, isSweeping, type Ranked } from "./rank-commits.ts";

const HASH = /^[0-9a-f]{7,64}$/i;

/** The commits that have a topic's words in their message, or that hash. */
export function commitsOfTopic(history: LoadedHistory, topic: string, among: readonly CommitRow[]): Ranked[] {
  const found = (commit: CommitRow, confidence: Ranked["confidence"], score: number): Ranked => {
    return { commit, reasons: ["topic"], confidence, changes: history.ofCommit(commit.commit), score };
  };
  const hashed = HASH.test(topic) ? among.filter(({ hash }) => hash.startsWith(topic.toLowerCase())) : [];
  if (hashed.length > 0) return hashed.map((commit) => found(commit, "exact", 1));

  const ranked = matchTopic(topic, among, ({ subject, body }) => ({ title: subject, body }))
    .map(({ item, score, hasAll }) => {
      const weight = (isSweeping(item) ? 0.6 : 1) * (history.revertedBy.has(item.commit) ? 0.8 : 1);
      return found(item, hasAll ? "inferred" : "possible", score * weight);
    })
    .toSorted(bestFirst);
  const origin = firstToAddFiles(history, topic);
  const first = ranked.find(({ commit }) => commit === origin);
  if (!first) return ranked;
  return [{ ...first, reasons: ["introduced", "topic"] }, ...ranked.filter((each) => each !== first)];
}

/** The oldest commit to add a file that is now named after the topic. */
function firstToAddFiles(history: LoadedHistory, topic: string): CommitRow | undefined {
  const finders = stemsOf(topic).map(wordFinder);
  const isNamed = (path: string): boolean => finders.every((find) => find(baseName(path)).length > 0);
  const oldest = Array.from(history.paths).flatMap((path, file) =>
    isNamed(path) ? history.ofFile(file).slice(-1) : [],
  );
  const [first] = oldest.toSorted(
    (a, b) =>
      compareText(cell(history.commits, a.commit).date, cell(history.commits, b.commit).date) || b.commit - a.commit,
  );
  return first?.change === "added" ? history.commits[first.commit] : undefined;
}
