import { FindSimilarAnswer, FindSimilarInput } from "../../../schemas/answers/similar.ts";
import { UserError } from "../../../schemas/user-error.ts";
import { embeddingsPath } from "../../../schemas/vectors.ts";
import { cell } from "../../graph/cell.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { type Concept, conceptText, loadConcepts } from "../../vectors/load-concepts.ts";
import { loadFeatures, loadSpace } from "../../vectors/load-space.ts";
import { rankByPhrase } from "../../vectors/rank-by-phrase.ts";
import type { Space } from "../../vectors/space.ts";
import { AnchorError } from "../anchor/anchor-error.ts";
import { resolveAnchor } from "../anchor/resolve-anchor.ts";
import { loadSymbols, reposNamed, type Symbols } from "../load-symbols.ts";
import { page } from "../page.ts";
import type { Query } from "../query.ts";
import { rankSimilar } from "./rank-similar.ts";
import { resultFilter } from "./result-filter.ts";

const MOST_SHARED = 5;
const MOST_SHAPES = 2;
/** Several words, none with the marks of a route, path, id or signature. */
const PHRASE = /^[^/\\#()]+\s[^/\\#()]+$/;

export const findSimilar: Query<FindSimilarInput, FindSimilarAnswer> = {
  name: "find_similar",
  description:
    "Rank the code that is most like an anchor, or that a phrase is about. " +
    "Use it to find twins that need the same change, or an example to follow.",
  example: { anchor: "OrderRepository" },
  input: FindSimilarInput,
  output: FindSimilarAnswer,
  needs: [],
  async run(input, { snapshot }) {
    const { anchor, text, repo } = input;
    if ((anchor === undefined) === (text === undefined)) {
      throw new UserError("find_similar takes either an anchor or a text.", "Give one of the two.");
    }
    if (anchor === undefined) return likePhrase(text!, input, snapshot);
    try {
      return await likeSymbol((await resolveAnchor(snapshot, anchor, repo)).named, input, snapshot);
    } catch (error) {
      if (!(error instanceof AnchorError && error.reason === "unknown" && PHRASE.test(anchor))) throw error;
      return likePhrase(anchor, input, snapshot);
    }
  },
};

async function likeSymbol(
  named: readonly number[],
  input: FindSimilarInput,
  snapshot: Snapshot,
): Promise<FindSimilarAnswer> {
  const { by } = input;
  const shown = page(snapshot, input);
  const [symbols, space, conceptsOf, passes] = await Promise.all([
    loadSymbols(snapshot),
    loadSpace(snapshot, by),
    loadConcepts(snapshot, by),
    resultFilter(snapshot, input),
  ]);
  const asked = cell(named, 0);
  const anchor = standIn(symbols, space, asked);
  const { name, line } = symbols.node(asked);
  const ranked = rankSimilar(symbols, space, anchor, passes);
  const own = conceptsOf(anchor);
  return {
    ...shown.header(ranked.length),
    by,
    model: space.model,
    anchor: symbols.node(anchor),
    text: null,
    notes:
      anchor !== asked
        ? [`${name} has no vector of its own, so ${symbols.name[anchor]} stands for it.`]
        : named.length > 1
          ? [`Of ${named.length} overloads, the one at line ${line} was compared. Give repo/path:line for another.`]
          : [],
    nodes: shown
      .of(ranked)
      .map(({ symbol, score }) => ({ ...symbols.node(symbol), score, shared: sharedBy(own, conceptsOf(symbol)) })),
    gaps: [],
    totalGaps: 0,
  };
}

async function likePhrase(text: string, input: FindSimilarInput, snapshot: Snapshot): Promise<FindSimilarAnswer> {
  if (input.by === "code")
    throw new UserError("A phrase has no code to compare.", "Rank it by design, or give an anchor.");
  const shown = page(snapshot, input);
  reposNamed(snapshot, input.repo);
  const [symbols, passes] = await Promise.all([
    loadSymbols(snapshot),
    resultFilter(snapshot, { ...input, inRepo: input.inRepo ?? input.repo }),
    loadFeatures(snapshot, "design"),
  ]);
  const wantsTests = input.layer === "test";
  const hits = await rankByPhrase(snapshot, text, 0, (it) => (wantsTests || !symbols.is_test[it]) && passes(it));
  const hasEmbeddings = embeddingsPath("design") in snapshot.manifest.files;
  return {
    ...shown.header(hits.length),
    by: "design",
    model: null,
    anchor: null,
    text,
    notes: hasEmbeddings ? ["A phrase is ranked by the local vectors, since a query calls no endpoint."] : [],
    nodes: shown.of(hits).map(({ symbol, score, shared }) => ({ ...symbols.node(symbol), score, shared })),
    gaps: [],
    totalGaps: 0,
  };
}

/** An inherited copy is the member that it inherits, and a data member is what holds it. */
function standIn({ origin, parent, name }: Symbols, { has }: Space, asked: number): number {
  for (let symbol: number | null = asked; symbol !== null; symbol = origin[symbol] ?? cell(parent, symbol)) {
    if (has(symbol)) return symbol;
  }
  throw new UserError(
    `${name[asked]} has no vector: it is generated, vendored or empty.`,
    "If it is ordinary source, list it under `source` in throughline.json and build again.",
  );
}

function sharedBy(own: readonly Concept[], other: readonly Concept[]): string[] {
  const weights = new Map(other.map(({ feature, weight }) => [feature, weight]));
  const shared = own
    .map((concept) => ({ concept, part: concept.weight * (weights.get(concept.feature) ?? 0) }))
    .filter(({ part }) => part > 0)
    .toSorted((a, b) => b.part - a.part)
    .map(({ concept }) => concept);
  // Shapes are hard to read, so names lead.
  const shapes = shared.filter(({ kind }) => kind === "shape").slice(0, MOST_SHAPES);
  return [...shared.filter(({ kind }) => kind !== "shape").slice(0, MOST_SHARED - shapes.length), ...shapes].map(
    conceptText,
  );
}
