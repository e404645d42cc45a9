// The snapshot's Parquet tables. Row numbers (`file`, `symbol`, `edge`) hold only inside one snapshot.
import { z } from "zod";
import { CorpusRow, DocumentRow } from "./document-tables.ts";
import { FindingRule, FindingStatus, Severity } from "./finding.ts";
import { CommitFileRow, CommitRow, HistoryRow } from "./history.ts";
import { ImportedFrom, ImportRow } from "./imports.ts";
import { Layer } from "./layer.ts";
import { EmittedFromRow, LogStatementRow } from "./log-tables.ts";
import { FileTeamRow, LearningSettingsRow, PersonRow, RevertRow } from "./people.ts";
import { RubricRow } from "./rubric.ts";
import { TwinRow } from "./vectors.ts";
import { Confidence, FileRole, Language, Relation, SideRelation, SymbolKind, Visibility } from "./vocabulary.ts";

const int = (description: string) => z.int32().describe(description);
const text = (description: string) => z.string().describe(description);
const flag = (description: string) => z.boolean().describe(description);

export const FileRow = z.object({
  file: int("Row number."),
  repo: text("Repository name."),
  path: text("Path inside the repository."),
  language: Language.describe("Language."),
  role: FileRole.describe("What kind of file it is."),
  project: text("Its project or database.").nullable(),
  hash: text("Hash of the decoded text; joins `sources`."),
  lines: int("Number of lines."),
  uses_bound: int("Names bound to one symbol of the estate."),
  uses_candidates: int("Names bound to several possible symbols."),
  uses_external: int("Names that belong to a library."),
  uses_unresolved: int("Names that could not be bound."),
  imported_from: ImportedFrom.describe("The import that gave or overruled its symbols.").nullable(),
});
export type FileRow = z.infer<typeof FileRow>;

export const SymbolRow = z.object({
  symbol: int("Row number."),
  id: text("Stable, readable identity."),
  kind: SymbolKind.describe("Kind."),
  name: text("Display name, such as `OrderService.Find`, `dbo.Order` or `POST /orders`."),
  short_name: text("The identifier alone."),
  repo: text("Repository name."),
  project: text("Its project or database."),
  file: int("The file of its main declaration."),
  line: int("The line of its name there."),
  parent: int("The symbol that contains it.").nullable(),
  origin: int("For an inherited member as one subclass runs it, the member that it inherits.").nullable(),
  visibility: Visibility.describe("Declared visibility."),
  signature: text("Parameters and type, as written.").nullable(),
  has_body: flag("It has code that runs when it is called or read; an initialiser is none."),
  is_test: flag("Declared in test code."),
  layer: Layer.describe("Its place in the architecture."),
  pattern: text("Its part there, such as `controller` or `repository`.").nullable(),
  root: text("Why it is an entry point, if it is one, such as `route` or `program`.").nullable(),
  hash: text("Hash of its tokens, without comments or layout; empty where it has none of its own."),
});
export type SymbolRow = z.infer<typeof SymbolRow>;

export const DeclarationRow = z.object({
  symbol: int("The symbol; a partial type has several rows."),
  file: int("File."),
  line: int("Line of the name."),
  col: int("Column of the name."),
  start_line: int("First line."),
  end_line: int("Last line."),
});
export type DeclarationRow = z.infer<typeof DeclarationRow>;

export const EdgeRow = z.object({
  edge: int("Row number."),
  source: int("The symbol that depends."),
  target: int("The symbol depended on."),
  relation: Relation.describe("Relation."),
  confidence: Confidence.describe("The strongest confidence among its evidence."),
  rule: text("The rule that made it, such as `binder` or `dapper`."),
  runs: flag("Running the source can run or touch the target. `trace` follows only these edges."),
});
export type EdgeRow = z.infer<typeof EdgeRow>;

export const EvidenceRow = z.object({
  edge: int("Edge."),
  file: int("File."),
  line: int("Line."),
  col: int("Column."),
  confidence: Confidence.describe("Confidence at this place."),
  is_use: flag("The target's name stands here and binds to it."),
  via: z.array(z.int32()).describe("The wrappers passed on the way, outermost first."),
});
export type EvidenceRow = z.infer<typeof EvidenceRow>;

export const SideEdgeRow = z.object({
  source: int("The symbol that holds the name, the code that is covered, or the `node` of a document."),
  target: int("The symbol of that name, the test, or the code that the document is about."),
  relation: SideRelation.describe("Relation."),
  confidence: Confidence.describe("Confidence."),
  score: z
    .float32()
    .describe(
      "1/N, where N counts the repositories that declare the name, or the hops from the test, or is the rank among the file's specs.",
    ),
  file: int("The file of the name's first use, or of the test; null for a document.").nullable(),
  line: int("The line there, or in the document."),
  written: text("The name, glob or path that makes the link.").nullable(),
});
export type SideEdgeRow = z.infer<typeof SideEdgeRow>;

export const ParameterRow = z.object({
  symbol: int("The procedure."),
  position: int("Its place in the list, from 0."),
  name: text("Its name, with the `@`."),
  required: flag("It has no default and is not table-valued, so every call must give it."),
});
export type ParameterRow = z.infer<typeof ParameterRow>;

export const ProcedureCallRow = z.object({
  source: int("The caller."),
  target: int("The procedure."),
  file: int("File."),
  line: int("Line."),
  col: int("Column."),
  positional: int("How many arguments are given by position."),
  named: text("The parameters that are given by name, each with its `@`, sorted and separated by spaces."),
  confidence: Confidence.describe("How sure it is that the call means this procedure."),
});
export type ProcedureCallRow = z.infer<typeof ProcedureCallRow>;

export const ColumnUseRow = z.object({
  source: int("The symbol whose SQL names the column."),
  target: int("The table, view or function that has it or, where none does, each one that it was looked for in."),
  file: int("File."),
  line: int("Line of the first mention; in code, of the call that sends the SQL."),
  col: int("Column there."),
  name: text("The column's name, as written."),
  found: flag("The target has a column of this name."),
});
export type ColumnUseRow = z.infer<typeof ColumnUseRow>;

export const GapRow = z.object({
  gap: int("Row number."),
  kind: z.enum(["use", "request", "data", "route", "screen", "message"]).describe("What could not be resolved."),
  symbol: int("The symbol that holds it."),
  file: int("File."),
  line: int("Line."),
  col: int("Column."),
  name: text("The name, or the pattern with `{}` for what is unknown."),
  relation: Relation.describe("For a SQL object that was not found, what is done with it.").nullable(),
  reason: text("Why, as a stable word such as `no_such_route`."),
  fix: text("The setting that would close it.").nullable(),
});
export type GapRow = z.infer<typeof GapRow>;

export const FindingRow = z.object({
  fingerprint: text("Identity that survives moved lines."),
  rule: FindingRule.describe("The rule."),
  severity: Severity.describe("An `info` finding asks for no action."),
  symbol: int("The symbol that it is about."),
  file: int("The file where it stands: that of the call or use at fault, else the symbol's."),
  line: int("The line there."),
  confidence: Confidence.describe("Lowered where a gap could overturn it."),
  message: text("What was found. It holds no line or count."),
  status: FindingStatus.describe("What the baseline file says of it."),
  reason: text("Why it was dismissed.").nullable(),
});
export type FindingRow = z.infer<typeof FindingRow>;

export const LivenessRow = z.object({
  symbol: int("A symbol that is reached."),
  reached_from: z.enum(["root", "test"]).describe("`test` where only tests reach it."),
  previous: int("The symbol before it on a shortest path; null at the start.").nullable(),
  link: z
    .enum([
      "edge",
      "declared_in",
      "inherited_from",
      "implemented_by",
      "has_member",
      "has_hook",
      "has_handler",
      "imports",
      "runs_on_load",
    ])
    .describe("How the previous symbol keeps it alive.")
    .nullable(),
  edge: int("The edge, where `link` is `edge`.").nullable(),
});
export type LivenessRow = z.infer<typeof LivenessRow>;

export const DiagnosticRow = z.object({
  repo: text("Repository name."),
  path: text("Path inside the repository."),
  line: int("Line.").nullable(),
  code: text("Kind of problem, such as `duplicate_definition`."),
  message: text("What happened."),
});
export type DiagnosticRow = z.infer<typeof DiagnosticRow>;

export const SkippedRow = z.object({
  repo: text("Repository name."),
  path: text("Path inside the repository."),
  language: text("Language."),
  reason: text("Why it was not read, such as `vendored` or `binary`."),
});
export type SkippedRow = z.infer<typeof SkippedRow>;

export const SourceRow = z.object({
  hash: text("Hash of the decoded text, before masking."),
  text: text("The text, with secrets masked; lines and columns are unchanged."),
});
export type SourceRow = z.infer<typeof SourceRow>;

export const PositionRow = z.object({
  symbol: int("Symbol."),
  community: int("Community."),
  x: z.float32().describe("Horizontal position."),
  y: z.float32().describe("Vertical position."),
});
export type PositionRow = z.infer<typeof PositionRow>;

export const CommunityRow = z.object({
  community: int("Row number."),
  name: text("A name drawn from its members."),
  size: int("Number of members."),
  x: z.float32().describe("Horizontal position of its centre."),
  y: z.float32().describe("Vertical position of its centre."),
  radius: z.float32().describe("Radius."),
});
export type CommunityRow = z.infer<typeof CommunityRow>;

export const AuthorRow = z.object({
  file: int("File."),
  author: text("Who wrote the most of its commits among the newest 4000 of the repository, else `unknown`."),
  commits: int("How many of those commits are that author's."),
});
export type AuthorRow = z.infer<typeof AuthorRow>;

export const TABLES = {
  files: FileRow.describe("Source files that were read, by repository and path."),
  symbols: SymbolRow.describe("The graph's nodes, by id."),
  declarations: DeclarationRow.describe("Where each symbol is declared, by symbol and place."),
  edges: EdgeRow.describe("The graph's edges, by source, target and relation."),
  evidence: EvidenceRow.describe("Where each edge stands in the source, by edge and place."),
  side_edges: SideEdgeRow.describe(
    "Matches by name, covering tests and links from documents, by source, target and relation. None counts as a use.",
  ),
  parameters: ParameterRow.describe("The parameters of procedures, by procedure and position."),
  procedure_calls: ProcedureCallRow.describe(
    "Calls whose arguments are known, by source, target and place. Rows of one place are alternatives.",
  ),
  column_uses: ColumnUseRow.describe("The columns that SQL names, by source, target and name."),
  log_statements: LogStatementRow.describe("Logging calls and the messages of errors, by place."),
  emitted_from: EmittedFromRow.describe(
    "Where the lines of imported logs come from, by symbol and place. No row counts as a use.",
  ),
  gaps: GapRow.describe("What could not be resolved, by place."),
  findings: FindingRow.describe("Findings, by fingerprint."),
  liveness: LivenessRow.describe("How a root or a test reaches each symbol, by symbol."),
  diagnostics: DiagnosticRow.describe("Problems with input files, by place."),
  skipped: SkippedRow.describe("Source files that were not read, by repository and path."),
  imports: ImportRow.describe("What became of everything that was imported, by kind, repository and name."),
  sources: SourceRow.describe('Source text, by hash. Empty with `"storeSource": false`.'),
  documents: DocumentRow.describe("Specs, state documents, archives and decision records, by repository and path."),
  corpus: CorpusRow.describe("The rest of the copy that the docs tools answer from, by part and position."),
  positions: PositionRow.describe("The map, by symbol. Empty with `--graph-only`."),
  twins: TwinRow.describe(
    "The nearest twin that was found for each file, type and procedure. Empty with `--graph-only`.",
  ),
  communities: CommunityRow.describe("Groups of closely linked symbols. Empty with `--graph-only`."),
  authors: AuthorRow.describe("Each file's primary author, by file. Empty with `--graph-only`."),
  histories: HistoryRow.describe("How much history was read, by repository. Empty with `--graph-only`."),
  commits: CommitRow.describe("Commits but merges, by repository, newest first. Empty with `--graph-only`."),
  commit_files: CommitFileRow.describe(
    "The commits that changed each source file, by file and commit. Empty with `--graph-only`.",
  ),
  people: PersonRow.describe("Who is who, by alias. Empty with `--graph-only`."),
  file_teams: FileTeamRow.describe("Each file's team, by file. Empty with `--graph-only`."),
  reverts: RevertRow.describe("Work on source files that was reverted, by commit. Empty with `--graph-only`."),
  learning_settings: LearningSettingsRow.describe("One row: what needs are measured by. Empty with `--graph-only`."),
  rubric: RubricRow.describe("Scores of callables and procedures, by symbol and dimension. Empty with `--graph-only`."),
} as const;

export type TableName = keyof typeof TABLES;
export type Row<Name extends TableName> = z.infer<(typeof TABLES)[Name]>;
export type Tables = { readonly [Name in TableName]: readonly Row<Name>[] };

/** What SQL and its callers expect of the database. */
export type SqlContracts = Pick<Tables, "parameters" | "procedure_calls" | "column_uses">;

/** What enrich freezes: each table already in its final order. */
export type Graph = Pick<Tables, "files" | "symbols" | "declarations" | "edges" | "evidence" | "gaps">;
