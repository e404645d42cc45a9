import { basename } from "node:path";
import { BUNDLE_FORMAT, type Origin } from "../../schemas/shards.ts";
import { UserError } from "../../schemas/user-error.ts";
import { counted, joined } from "../report/phrases.ts";
import { printable } from "../report/printable.ts";
import { type BundleContent, bundleName } from "./bundle-file.ts";
import { mismatch } from "./origin.ts";

export type FoundBundle = BundleContent & { readonly file: string };

/** Refuses anything but one whole bundle for each shard, all made from `here`, and names every fault at once. */
export function checkBundles(bundles: readonly FoundBundle[], here: Origin, planned: number | undefined): void {
  const shards = planned ?? likeliestCount(bundles, here);
  const faults = bundles.flatMap((bundle) => faultOf(bundle, here, shards) ?? []);
  const sound = bundles.filter((bundle) => faultOf(bundle, here, shards) === undefined);
  for (let shard = 1; shard <= shards; shard++) {
    const name = bundleName(shard, shards);
    const files = sound.filter((bundle) => claimOf(bundle) === name).map(({ file }) => file);
    if (files.length > 1) faults.push(`repeated: shard ${shard}/${shards} is in ${joined(files)}.`);
    if (!bundles.some((bundle) => claimOf(bundle) === name)) faults.push(`missing: shard ${shard}/${shards}, ${name}.`);
  }
  if (faults.length === 0) return;
  throw new UserError(
    [
      `The bundles have ${counted(faults.length, "fault")}, so nothing was published.`,
      ...faults.map((fault) => `  ${printable(fault)}`),
    ].join("\n"),
    bundles.some(({ kind }) => kind === "newer")
      ? "Upgrade throughline."
      : "Remove the bundles that do not belong, and run `throughline extract --shard I/N` for each shard then lacking, " +
          "with the same commits, configuration and throughline as here.",
  );
}

function faultOf(bundle: FoundBundle, here: Origin, shards: number): string | undefined {
  const { file } = bundle;
  if (bundle.kind === "corrupt") return `corrupt: ${file}: ${bundle.why}.`;
  if (bundle.kind === "newer") {
    return `mismatched: ${file} has format ${bundle.format}, and this throughline reads format ${BUNDLE_FORMAT}.`;
  }
  const { header } = bundle;
  const count = header.shards === shards ? undefined : `as one of ${counted(header.shards, "shard")}, not of ${shards}`;
  const how = mismatch(header, here) ?? count;
  return how && `mismatched: ${file} was made ${how}.`;
}

/** Which shard a file stands for. Its name counts only where its header cannot be read. */
function claimOf(bundle: FoundBundle): string {
  return bundle.kind === "whole" ? bundleName(bundle.header.shard, bundle.header.shards) : basename(bundle.file);
}

/** The count that most bundles give, preferring those that fit. Zero where none can be read. */
function likeliestCount(bundles: readonly FoundBundle[], here: Origin): number {
  const headers = bundles.flatMap((bundle) => (bundle.kind === "whole" ? [bundle.header] : []));
  const fitting = headers.filter((header) => mismatch(header, here) === undefined);
  const votes = new Map<number, number>();
  for (const { shards } of fitting.length > 0 ? fitting : headers) votes.set(shards, (votes.get(shards) ?? 0) + 1);
  return [...votes].toSorted(([a, forA], [b, forB]) => forB - forA || b - a)[0]?.[0] ?? 0;
}
