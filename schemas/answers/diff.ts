// What differs between two snapshots, and what that affects.
import { z } from "zod";
import { FindingRow } from "../tables.ts";
import { Confidence, Relation } from "../vocabulary.ts";
import { Answer, Node } from "./answer.ts";
import { BrokenContract } from "./contracts.ts";
import { StaleDocument, UncoveredFile } from "./docs-loops.ts";
import { TouchedSpec } from "./documents.ts";

export const DIFF_FORMAT = 1;

const Side = z.object({
  snapshot: z.string().describe("Its digest or, with `--base`, a digest of what it was built from."),
  repos: z.array(z.object({ name: z.string(), commit: z.string().nullable() })),
  missing: z.array(z.string()).describe("What it lacks, if it is degraded."),
});

export const Affected = Node.extend({
  how: z.enum(["runs", "uses"]).describe("It runs the changed code, or only code that names what changed."),
  confidence: Confidence.describe("The weakest edge on the surest path."),
});
export type Affected = z.infer<typeof Affected>;

const Dependents = z.object({
  total: z.int(),
  runs: z.int().describe("How many of them run the changed code."),
  nodes: z.array(Affected).describe("Those that run it first, then the surest and nearest."),
});
export type Dependents = z.infer<typeof Dependents>;

const Impact = z.object({
  screens: Dependents,
  routes: Dependents,
  entryPoints: Dependents.describe("The other roots that run it: programs, jobs, and what a framework calls."),
  tests: Dependents,
});
export type Impact = z.infer<typeof Impact>;

export const Aspect = z.enum(["name", "signature", "visibility", "code", "columns", "links"]);
export type Aspect = z.infer<typeof Aspect>;

const Link = Node.extend({ relation: Relation });

/** Placed in the head, or in the base if it was removed. */
export const Change = Node.extend({
  change: z.enum(["added", "removed", "changed", "moved"]),
  aspects: z.array(Aspect).describe("What differs. `links`: the same code leads elsewhere, or to this added symbol."),
  root: z.string().nullable().describe("Why it is an entry point, if it is one."),
  generated: z.boolean().describe("Declared in generated or vendored code."),
  signature: z.string().nullable(),
  before: Node.extend({ signature: z.string().nullable() }).nullable().describe("A changed or moved one in the base."),
  members: z.int().describe("How many members were added, removed or moved with it. They are not listed."),
  columns: z.array(z.object({ name: z.string(), change: z.enum(["added", "removed", "changed"]) })),
  gained: z.array(Link).describe("The routes and SQL objects that it now uses; for `links`, any symbols."),
  lost: z.array(Link).describe("Those that it no longer uses."),
  affects: Impact.describe("Each list holds the first 25."),
});
export type Change = z.infer<typeof Change>;

export const DiffFinding = Node.extend(FindingRow.omit({ symbol: true, file: true }).shape);
export type DiffFinding = z.infer<typeof DiffFinding>;

const DiffSpecs = z.object({
  touched: z.array(TouchedSpec.extend({ updated: z.boolean().describe("The change adds or edits it.") })),
  uncovered: z.array(UncoveredFile).describe("The changed source files that nothing governs."),
  stale: z.array(StaleDocument.extend({ inChange: z.boolean().describe("It is stale for a file of this change.") })),
});
export type DiffSpecs = z.infer<typeof DiffSpecs>;

export const Diff = z.object({
  format: z.literal(DIFF_FORMAT),
  base: Side,
  head: Side,
  complete: z.boolean().describe("No repository is missing and neither snapshot is degraded."),
  missingRepos: z.array(z.string()).describe("Not compared: what they hold may be affected, and is not listed."),
  notes: z.array(z.string()).describe("What else the reader should know about the comparison."),
  changes: z.array(Change).describe("The weightiest first; tests and generated code last."),
  affected: Impact.describe("Everything that any change affects."),
  paths: z
    .array(z.array(Node.extend({ confidence: Confidence })))
    .describe("A few ways from a screen, through a route, to one of the first changes."),
  brokenContracts: z.array(BrokenContract),
  findings: z.object({
    new: z.array(DiffFinding),
    resolved: z.array(DiffFinding).describe("Placed in the base. Empty unless the comparison is complete."),
  }),
  specs: DiffSpecs.nullable().describe("Null for an estate without live documents."),
  ...Answer.pick({ gaps: true, totalGaps: true }).shape,
  blindGaps: z.int().describe("Further calls whose target is wholly unknown, and so could be any route or procedure."),
});
export type Diff = z.infer<typeof Diff>;
