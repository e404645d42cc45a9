import type { GraphifyFacts, GraphifyLink, GraphifyNode } from "../../../../../schemas/graphify-facts.ts";
import type { ImportFile } from "../../../../../schemas/imports.ts";
import { UserError } from "../../../../../schemas/user-error.ts";
import type { Confidence } from "../../../../../schemas/vocabulary.ts";
import { isRecord } from "../../../../text/is-record.ts";
import { parseJson } from "../../../../text/parse-json.ts";

type Fields = Readonly<Record<string, unknown>>;

const MAX_MEGABYTES = 256;
const DEEPEST = 8;
const LONGEST_TEXT = 1000;
const NODE_KEYS = ["nodes", "entities", "vertices"];
const LINK_KEYS = ["links", "edges", "relationships"];
const LOOKED_FOR =
  'Looked for a JSON object with a list of nodes under "nodes", "entities" or "vertices", each with an "id", and a list of links under "links", "edges" or "relationships".';

const CONFIDENCES = new Map<string, Confidence>([
  ["extracted", "exact"],
  ["ambiguous", "possible"],
]);
const TYPES = new Map<string, GraphifyNode["type"]>([
  ["", "code"],
  ["code", "code"],
  ["rationale", "rationale"],
  ...["document", "paper", "image", "markdown", "text"].map((type) => [type, "document"] as const),
]);

export function readGraphify(file: ImportFile): GraphifyFacts {
  if (file.size > MAX_MEGABYTES * 1024 * 1024)
    throw new UserError(`It is larger than ${MAX_MEGABYTES} MB.`, "Run Graphify on fewer folders.");
  const root = parse(file.text());
  const nodes = findList(root, NODE_KEYS)?.map(readNode);
  if (!nodes) throw new UserError("It has no list of nodes.", LOOKED_FOR);
  if (!nodes.some(Boolean))
    throw new UserError(
      nodes.length === 0 ? "Its list of nodes is empty." : "None of its nodes has an id.",
      LOOKED_FOR,
    );
  return {
    nodes,
    links: findList(root, LINK_KEYS)?.map(readLink) ?? [],
    hyperedges: findList(root, ["hyperedges"])?.length ?? 0,
  };
}

function parse(text: string): unknown {
  if (text.trim() === "") throw new UserError("It is empty.", LOOKED_FOR);
  const root = parseJson(text);
  if (root === undefined) throw new UserError("It is not JSON.", LOOKED_FOR);
  return root;
}

/** The shallowest list under one of the keys that has entries, else an empty one if there is such. */
function findList(root: unknown, keys: readonly string[]): unknown[] | undefined {
  let empty: unknown[] | undefined;
  let level = [root].flat().filter(isRecord);
  for (let depth = 0; depth < DEEPEST && level.length > 0; depth++) {
    for (const list of level.flatMap((fields) => keys.map((key) => fields[key]))) {
      if (!Array.isArray(list)) continue;
      const entries: unknown[] = list.flat(DEEPEST);
      if (entries.length > 0) return entries;
      empty = entries;
    }
    level = level.flatMap((fields) => Object.values(fields).filter(isRecord));
  }
  return empty;
}

/** Some producers keep an entry's fields one level down. */
function fieldsOf(entry: unknown): Fields {
  if (!isRecord(entry)) return {};
  const inner = [entry["data"], entry["attributes"], entry["properties"]].find(isRecord);
  return inner ? { ...inner, ...entry } : entry;
}

function textOf(fields: Fields, ...keys: readonly string[]): string {
  for (const key of keys) {
    const given = fields[key];
    const value = isRecord(given) ? given["id"] : given;
    if (typeof value === "number" || (typeof value === "string" && value !== ""))
      return String(value)
        .slice(0, LONGEST_TEXT)
        .replaceAll(/[\p{Cc}\p{Cs}]+/gu, " ")
        .trim();
  }
  return "";
}

function placeOf(fields: Fields): Pick<GraphifyNode, "path" | "line"> {
  const line = /^L?(\d{1,7})(?!\d)/i.exec(textOf(fields, "source_location", "line", "start_line"))?.[1];
  return { path: textOf(fields, "source_file", "file", "file_path", "path"), line: Number(line) || null };
}

function readNode(entry: unknown): GraphifyNode | null {
  const fields = fieldsOf(entry);
  const id = textOf(fields, "id", "key", "name", "label");
  if (id === "") return null;
  const { path, line } = placeOf(fields);
  return {
    id,
    label: textOf(fields, "label", "name", "title"),
    type: TYPES.get(textOf(fields, "file_type").toLowerCase()) ?? "concept",
    repo: textOf(fields, "repo"),
    path: path || textOf(fields, "source"),
    line,
  };
}

function readLink(entry: unknown): GraphifyLink | null {
  const fields = fieldsOf(entry);
  const source = textOf(fields, "_src", "source", "from", "src", "source_id");
  const target = textOf(fields, "_tgt", "target", "to", "dst", "target_id");
  if (source === "" || target === "") return null;
  const words = textOf(fields, "relation", "type", "relationship", "kind", "label")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return {
    source,
    target,
    relation: words?.join("_").slice(0, 40) ?? "link",
    confidence: CONFIDENCES.get(textOf(fields, "confidence").toLowerCase()) ?? "inferred",
    ...placeOf(fields),
  };
}
