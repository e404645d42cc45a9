// Questions about a symbol's direct links.
import type { AnyRelation, NeighboursAnswer } from "../../schemas/answers/impact.ts";
import { isTypeKind } from "../../schemas/vocabulary.ts";
import { runQuery } from "../query/registry.ts";
import { counted, where } from "../report/phrases.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { commandOf } from "./command-of.ts";
import { group, noted, type Answered, type Answerer, type Subject } from "./plain-answer.ts";
import { STORES } from "./vocabulary.ts";
import { byKind, capital, summed, titled } from "./wording.ts";

const CALLING: ReadonlySet<AnyRelation> = new Set([
  "calls",
  "constructs",
  "dispatches",
  "renders",
  "requests",
  "handled_by",
  "executes",
  "triggers",
]);

interface Links extends Pick<Answered, "commands" | "doubts"> {
  readonly nodes: NeighboursAnswer["nodes"];
}

export async function linksOf(
  snapshot: Snapshot,
  subject: Subject,
  direction: "up" | "down",
  relation?: readonly AnyRelation[],
): Promise<Links> {
  const input = { ...subject.input, [direction]: true, relation, limit: 0 };
  const answer = await runQuery("node_neighbours", input, { snapshot });
  return { nodes: answer.nodes, commands: [commandOf("node_neighbours", input)], doubts: answer };
}

export function linkGroup(title: string, nodes: Links["nodes"]): Answered["groups"] {
  return group(
    title,
    nodes.map((node) => noted(node, node.relations)),
  );
}

interface Words {
  /** Each has `{}` for the subject, and `found` ends where the nodes are named. */
  readonly understood: string;
  readonly found: string;
  readonly none: string;
  readonly title: string;
}

function fill(template: string, name: string): string {
  return template.replace("{}", () => name);
}

function linked(direction: "up" | "down", relation: readonly AnyRelation[] | undefined, words: Words): Answerer {
  return async (snapshot, subject) => {
    const { nodes: all, ...rest } = await linksOf(snapshot, subject, direction, relation);
    // A type is implemented by types, though it stands for its members too.
    const isOfTypes = relation?.includes("implements") && isTypeKind(subject.node.kind);
    const nodes = all.filter(({ kind }) => !isOfTypes || isTypeKind(kind));
    const { name } = subject.node;
    return {
      ...rest,
      understood: fill(words.understood, titled(subject.node)),
      sentence: nodes.length > 0 ? `${fill(words.found, name)} ${summed(nodes)}.` : fill(words.none, name),
      groups: linkGroup(words.title, nodes),
    };
  };
}

/** A function that is passed on as a value has no caller and is still run, so the other links are shown too. */
function calling(direction: "up" | "down", words: Words, others: string): Answerer {
  return async (snapshot, subject) => {
    const { nodes, ...rest } = await linksOf(snapshot, subject, direction);
    const { name } = subject.node;
    const calls = nodes.filter(({ relations }) => relations.some((relation) => CALLING.has(relation)));
    const uses = nodes.filter(({ relations }) => !relations.some((relation) => CALLING.has(relation)));
    const lead = calls.length > 0 ? `${fill(words.found, name)} ${summed(calls)}` : fill(words.none, name);
    return {
      ...rest,
      understood: fill(words.understood, titled(subject.node)),
      sentence: `${lead}${uses.length > 0 ? `; ${others} ${summed(uses)}` : ""}.`,
      groups: [...linkGroup(words.title, calls), ...linkGroup("Other uses", uses)],
    };
  };
}

export const users = linked("up", undefined, {
  understood: "What uses {} directly?",
  found: "{} is used by",
  none: "Nothing was found to use {}.",
  title: "Used by",
});

export const used = linked("down", undefined, {
  understood: "What does {} use directly?",
  found: "{} uses",
  none: "{} was not found to use anything in the estate.",
  title: "Uses",
});

const called = calling(
  "up",
  {
    understood: "What calls {} directly?",
    found: "{} is called by",
    none: "Nothing was found to call {}",
    title: "Callers",
  },
  "it is used in other ways by",
);

export const callers: Answerer = (snapshot, subject, reading) =>
  (STORES.includes(subject.node.kind) ? users : called)(snapshot, subject, reading);

export const callees = calling(
  "down",
  {
    understood: "What does {} call directly?",
    found: "{} calls",
    none: "{} was not found to call anything in the estate",
    title: "Calls",
  },
  "in other ways it uses",
);

export const subtypes = linked("up", ["inherits", "implements", "overrides"], {
  understood: "What directly implements, extends or overrides {}?",
  found: "{} is implemented, extended or overridden by",
  none: "Nothing was found to implement, extend or override {}.",
  title: "Implementations",
});

export const handlers = linked("down", ["handled_by", "renders"], {
  understood: "What handles {}?",
  found: "{} is handled by",
  none: "{} has no named handler, so any code that it has is written in place.",
  title: "Handlers",
});

export const tests: Answerer = async (snapshot, subject) => {
  const { nodes, ...rest } = await linksOf(snapshot, subject, "down", ["covered_by"]);
  const { name } = subject.node;
  return {
    ...rest,
    understood: `Which tests run ${titled(subject.node)}?`,
    sentence:
      nodes.length > 0 ? `${name} is run by ${counted(nodes.length, "test")}.` : `No test was found to run ${name}.`,
    caveat: "This follows the calls in the tests' source, and is no measure of coverage.",
    groups: group(
      "Tests",
      nodes.map((node) => noted(node)),
    ),
  };
};

export const definition: Answerer = async (snapshot, { node, input }, { ask }) => {
  const answer = await runQuery("describe", { ...input, limit: 0 }, { snapshot });
  const places = [...new Set(answer.declarations.map(where))];
  const members = answer.members.filter(({ kind }) => ask !== "columns" || kind === "column");
  // What could not be resolved changes links, and no declaration.
  const rest = { commands: [commandOf("describe", input)], doubts: { ...answer, gaps: [], totalGaps: 0 } };
  if (ask === "definition") {
    const more = places.length > 1 ? `, and in ${counted(places.length - 1, "other place")}` : "";
    return {
      ...rest,
      understood: `Where is ${titled(node)} declared?`,
      sentence: `${capital(titled(node))} is declared at ${where(node)}${more}.`,
      groups: [...group("Declaration", [node]), ...group("Members", members)],
    };
  }
  return {
    ...rest,
    understood: `Which ${ask} does ${titled(node)} declare?`,
    sentence: members.length > 0 ? `${node.name} has ${byKind(members)}.` : `No ${ask} of ${node.name} are known.`,
    groups: group(capital(ask), members),
  };
};
