import type { Graph, SymbolRow } from "../../../schemas/tables.ts";
import { memoize } from "../../graph/multimap.ts";
import { baseName } from "../../text/base-name.ts";
import type { Dot } from "./dots.ts";
import type { Community } from "./find-communities.ts";
import { keyOf, topicsOf } from "./topics.ts";

/** A topic titles a community when declarations with this share of its weight have it in their names. */
const TOPIC_SHARE = 0.35;
/** Stand-ins and holders of odds and ends are often large, but are not what a group is for. */
const SUPPORT = /^(?:Noop|NoOp|Null|Fake|Mock|Stub)\p{Lu}|(?:Extensions|Constants|Helpers?|Utils?)$/u;

/** How well each top-level declaration of a community stands for it. */
type Owners = ReadonlyMap<SymbolRow, number>;

/**
 * Each is named after the words that its declarations share and others lack, or else after its main declaration.
 * No two get one name: larger ones choose first, and a later one takes its main declaration or adds its project.
 */
export function nameCommunities(
  communities: readonly Community[],
  dots: readonly Dot[],
  { symbols, edges }: Pick<Graph, "symbols" | "edges">,
): string[] {
  const isBase = new Uint8Array(symbols.length);
  for (const { relation, source, target } of edges) {
    if (relation === "inherits" && !symbols[source]!.is_test) isBase[target] = 1;
  }
  const owners = communities.map(({ members }) => ownersOf(members, dots, isBase));
  const topics = rankTopics(owners);

  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  const names = communities.map(() => "");
  const bySize = [...communities.keys()].toSorted(
    (a, b) => communities[b]!.members.length - communities[a]!.members.length,
  );
  for (const community of bySize) {
    const choices = choicesOf(owners[community]!, topics[community], communities[community]!.isRemainder);
    let name = choices.find((choice) => !taken.has(keyOf(choice)));
    while (name === undefined || taken.has(keyOf(name))) {
      const repeat = (repeats.get(choices[0]!) ?? 1) + 1;
      repeats.set(choices[0]!, repeat);
      name = `${choices[0]} ${repeat}`;
    }
    taken.add(keyOf(name));
    names[community] = name;
  }
  return names;
}

function ownersOf(members: readonly number[], dots: readonly Dot[], isBase: Uint8Array): Owners {
  const sizes = new Map<SymbolRow, number>();
  for (const dot of members) add(sizes, dots[dot]!.owner, 1);
  const product = [...sizes].filter(([owner]) => !owner.is_test);
  // Tests name only a community that holds next to nothing else.
  const named = product.length * 5 >= sizes.size ? product : [...sizes].filter(([owner]) => owner.is_test);
  return new Map(
    named.map(([owner, size]) => {
      const isSupport = isBase[owner.symbol] === 1 || owner.kind === "interface" || SUPPORT.test(owner.name);
      return [owner, size * (isSupport ? 0.2 : owner.kind === "table" ? 4 : 1)];
    }),
  );
}

/** The best topic of each community, if it has one. */
function rankTopics(communities: readonly Owners[]): (string | undefined)[] {
  const topicsIn = memoize(topicsOf);
  const everywhere = new Map<string, number>();
  const tallies = communities.map((owners) => {
    const tally = new Map<string, { title: string; weight: number; owners: number }>();
    let total = 0;
    for (const [owner, size] of owners) {
      const weight = Math.sqrt(size);
      total += weight;
      for (const [key, title] of topicsIn(labelOf(owner))) {
        const topic = tally.get(key) ?? { title, weight: 0, owners: 0 };
        topic.weight += weight;
        topic.owners++;
        tally.set(key, topic);
        add(everywhere, key, weight);
      }
    }
    return [...tally].filter(([, topic]) => topic.owners > 1 && topic.weight >= TOPIC_SHARE * total);
  });
  return tallies.map((tally) => {
    const scores = tally.map(([key, { title, weight }]): [string, number] => [
      title,
      weight * Math.sqrt(Math.sqrt(weight / everywhere.get(key)!) * key.split(" ").length),
    ]);
    return highest(scores);
  });
}

function choicesOf(owners: Owners, topic: string | undefined, isRemainder: boolean): string[] {
  const leader = highest(owners)!;
  const projects = new Map<string, number>();
  for (const [owner, size] of owners) add(projects, baseName(owner.project) || owner.repo, size);
  const project = highest(projects)!;
  if (isRemainder) {
    const total = [...projects.values()].reduce((sum, size) => sum + size, 0);
    const place = 2 * projects.get(project)! > total ? project : leader.repo;
    return [leader.is_test ? `Tests in ${place}` : `Rest of ${place}`];
  }
  if (leader.is_test) return topic ? [`${topic} tests`, `${topic} tests (${project})`] : [`Tests in ${project}`];
  const label = labelOf(leader);
  const labels = [label, `${label} (${project})`];
  if (!topic) return labels;
  const isOnTopic = topicsOf(label).has(keyOf(topic));
  return isOnTopic
    ? [topic, ...labels]
    : [topic, ...(keyOf(topic) === keyOf(project) ? [] : [`${topic} (${project})`]), ...labels];
}

function labelOf({ kind, name }: SymbolRow): string {
  return kind === "file" || kind === "template" ? baseName(name) : name;
}

function add<Key>(sums: Map<Key, number>, key: Key, amount: number): void {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}

function highest<Key>(scores: Iterable<readonly [Key, number]>): Key | undefined {
  let best: readonly [Key, number] | undefined;
  for (const entry of scores) if (!best || entry[1] > best[1]) best = entry;
  return best?.[0];
}
