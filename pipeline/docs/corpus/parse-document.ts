import type { Document, DocumentKind, Problem, Section } from "../../../schemas/corpus.ts";
import { baseName } from "../../text/base-name.ts";
import { folderOf } from "../../text/folder-of.ts";
import type { DocumentSource } from "./find-sources.ts";
import { pathFrom } from "./join-path.ts";
import { mentionedPaths } from "./mentioned-paths.ts";
import { fencedBlocks, lineTooDeep, MAX_NESTING, sectionsOf } from "./read-blocks.ts";
import { readFrontmatter } from "./read-frontmatter.ts";
import { dayOf, isFields, readYaml, textOf, textsOf } from "./read-yaml.ts";

/** What a file says of itself. Its id is settled among the others. */
export interface Draft extends Omit<Document, "id" | "sections" | "supersededBy"> {
  readonly declaredId: string | null;
  /** Ids, handles or links. */
  readonly supersedes: readonly string[];
  readonly supersededBy: string | null;
  readonly sections: () => readonly Section[];
  readonly problem?: Problem;
}

export const DECLARED_KINDS: readonly DocumentKind[] = ["spec", "state", "archive", "term"];

const MAX_MENTIONS = 500;
/** As decision records write it: `Status: Accepted`, or the first line under a heading "Status". */
const STATUS_LINE = /^(?:[-*] )?\**status\**:\**[ \t]*(\S.*)|^#{2,3} status[ \t]*\n+([^\s#].*)/im;
const STATUS_WORD = /^\W*(proposed|draft|accepted|approved|active|rejected|abandoned|deprecated|superseded)\b/i;

export function parseDocument(source: DocumentSource): Draft {
  const { repo, path, text, slice, adapter } = source;
  const { fields, bodyLine, fault } = readFrontmatter(text);
  const field = (name: string): unknown => fields?.[name];
  const isOwn = adapter === null && fields !== null;
  const kind = (isOwn && DECLARED_KINDS.find((it) => it === field("kind"))) || source.kind;
  let known: readonly Section[] | undefined;
  const sections = (): readonly Section[] => (known ??= sectionsOf(text, bodyLine));
  const body = text.split("\n").slice(bodyLine - 1);
  const mentions = (): string[] => {
    const folder = folderOf(pathFrom(slice.path, path) ?? "");
    const all = new Set(mentionedPaths(body.join("\n"), folder).map((it) => it.path));
    // A record that links to its neighbour does not govern it.
    return [...all].filter((it) => folderOf(it) !== folder || !it.endsWith(".md")).slice(0, MAX_MENTIONS);
  };
  const status = textOf(field("status")) ?? (isOwn ? null : statusIn(body.join("\n")));
  const declaredId = textOf(field("id"));
  const ids = [declaredId, ...blockIds(source)].filter((id) => id !== null);
  const declaresKind = isOwn && field("kind") !== undefined;
  return {
    repo,
    path,
    declaredId,
    handles: ids.map((id) => `${source.handle ?? kind}:${id}`),
    kind,
    slice: slice.name,
    adapter,
    title: textOf(field("title")) ?? sections()[0]?.title ?? baseName(path),
    status: (status && STATUS_WORD.exec(status)?.[1]?.toLowerCase()) ?? status,
    tags: textsOf(field("tags")),
    appliesTo: declaresKind || field("applies_to") !== undefined ? textsOf(field("applies_to")) : mentions(),
    lastReviewed: dayOf(field("last_reviewed")),
    validUntil: dayOf(field("valid_until")),
    supersedes: textsOf(field("supersedes")),
    supersededBy: textsOf(field("superseded_by"))[0] ?? /^\W*superseded by:? (.+)/i.exec(status ?? "")?.[1] ?? null,
    frontmatter: fields,
    text,
    bodyLine,
    sections,
    ...depthProblem(source),
    // Another tool's files are not held to this format: haft writes titles that are no YAML.
    ...(fault && adapter === null && { problem: faultOf(source, fault) }),
  };
}

function faultOf({ repo, path }: DocumentSource, fault: { line: number; message: string }): Problem {
  const message = `The frontmatter cannot be read. ${fault.message}.`;
  return { repo, path, line: fault.line, severity: "error", code: "bad_frontmatter", message };
}

function depthProblem({ repo, path, text }: DocumentSource): Pick<Draft, "problem"> {
  const line = lineTooDeep(text);
  if (line === undefined) return {};
  const message = `Quotes or lists are nested more than ${MAX_NESTING} levels deep. Such lines are not read.`;
  return { problem: { repo, path, line, severity: "warning", code: "too_deep", message } };
}

function statusIn(body: string): string | null {
  const [, inline, below] = STATUS_LINE.exec(body) ?? [];
  const status = inline ?? below ?? "";
  return STATUS_WORD.test(status) ? status : null;
}

function blockIds({ text, idBlock }: DocumentSource): (string | null)[] {
  return (idBlock === undefined ? [] : fencedBlocks(text, idBlock)).map((block) => {
    const { value } = readYaml(block.text, 1);
    return isFields(value) ? textOf(value["id"]) : null;
  });
}
