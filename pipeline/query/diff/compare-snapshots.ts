import { type Diff, DIFF_FORMAT } from "../../../schemas/answers/diff.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { cell } from "../../graph/cell.ts";
import { compareText } from "../../text/compare-text.ts";

import { missingFrom } from "../missing-from.ts";

import { assessEdits } from "./assess-edits.ts";
import { compareFindings } from "./compare-findings.ts";
import { compareSpecs, type SpecOptions } from "./compare-specs.ts";
import { brokenContracts } from "./contracts/broken-contracts.ts";
import { findBlindSpots } from "./find-blind-spots.ts";
import { findChangeGaps } from "./find-change-gaps.ts";
import { findEdits } from "./find-edits.ts";
import { gatherImpact } from "./gather-impact.ts";
import { loadSide } from "./load-side.ts";
import { pairSymbols } from "./pair-symbols.ts";
import { samplePaths } from "./sample-paths.ts";
import { withRegistered } from "./with-registered.ts";

export interface CompareOptions extends SpecOptions {
  /** Plain sentences for the reader. */
  readonly notes?: readonly string[];
  /** Repositories of the estate that could not be had. */
  readonly missingRepos?: readonly string[];
}

export async function compareSnapshots(from: Snapshot, to: Snapshot, options: CompareOptions = {}): Promise<Diff> {
  const [base, head] = await Promise.all([loadSide(from), loadSide(to)]);
  const blind = await findBlindSpots(base, head);
  const missingRepos = [...new Set([...(options.missingRepos ?? []), ...blind.oneSided])].toSorted(compareText);
  const isDegraded = missingFrom(from).length + missingFrom(to).length > 0;
  const isAlike = blind.oneSided.length === 0 && !isDegraded && blind.importsAlike;
  const complete = missingRepos.length === 0 && !isDegraded;

  const pairing = pairSymbols(base, head);
  const edits = findEdits(pairing, { isCompared: blind.isCompared, comparesLinks: isAlike });
  const { assessed, targets, running, reached } = await assessEdits(pairing, await withRegistered(pairing, edits));
  const edited = new Set(
    edits.flatMap(({ change, now, members }) => (now === undefined || change === "moved" ? [] : [now, ...members])),
  );
  const editedIds = new Set([...edited].map((symbol) => head.symbols.id[symbol]));
  const findings = await compareFindings(pairing);
  // Code that only leads elsewhere has not itself changed.
  const changed = assessed.flatMap(({ edit: { now, change, aspects } }) =>
    now === undefined || (change === "changed" && aspects.every((it) => it === "links")) ? [] : now,
  );

  const importedOnly = new Set(
    base.symbols
      .where(undefined, (symbol) => {
        const file = cell(base.symbols.file, symbol);
        return base.files.imported_from[file] === "openapi" && !blind.isCompared(base, file);
      })
      .map((symbol) => base.symbols.id[symbol]),
  );

  return {
    format: DIFF_FORMAT,
    base: sideOf(from),
    head: sideOf(to),
    complete,
    missingRepos,
    notes: [...(options.notes ?? []), ...blind.notes],
    changes: assessed.map(({ change }) => change),
    affected: gatherImpact(targets, Infinity),
    paths: samplePaths(assessed),
    brokenContracts: (await brokenContracts(from, to)).filter(({ id }) => !importedOnly.has(id)),
    findings: {
      // Where one side knows less than the other, a finding elsewhere shows only that.
      new: isAlike ? findings.new : findings.new.filter(({ id }) => editedIds.has(id)),
      resolved: complete && blind.importsAlike ? findings.resolved : [],
    },
    specs: await compareSpecs(pairing, { changed, reached }, options),
    ...(await findChangeGaps(head, running, edited)),
  };
}

function sideOf(snapshot: Snapshot): Diff["base"] {
  return { snapshot: snapshot.digest, repos: snapshot.manifest.repos, missing: missingFrom(snapshot) };
}
