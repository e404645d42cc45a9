import { join } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { printable } from "../report/printable.ts";
import { addBuildFlags, addEstateFlags, build, type BuildOptions } from "./build-command.ts";
import { parseCount } from "./parse-count.ts";
import { showProgress } from "./show-progress.ts";
import { workersOption } from "./workers-option.ts";

type EstateOptions = Pick<BuildOptions, "config" | "out" | "cache" | "workers" | "json">;

interface ExtractOptions extends EstateOptions {
  readonly shard: { readonly shard: number; readonly shards: number };
  readonly plan?: string;
  readonly bundles?: string;
}

interface AssembleOptions extends BuildOptions {
  readonly plan?: string;
  readonly bundles?: readonly string[];
}

const BUNDLES = "bundles";
const PLAN_HELP = "what `plan --json` printed; repositories given by URL are fetched at its commits";

export function addShardCommands(program: Command): void {
  addEstateFlags(program.command("plan").description("Split extraction into balanced shards, and note the commits."))
    .requiredOption("--shards <count>", "how many shards", parseCount)
    .option("--json", "print the plan as JSON, for --plan")
    .addHelpText("after", "\nExample:\n  throughline plan --shards 4 --json > plan.json")
    .action(plan);

  addEstateFlags(
    program.command("extract").description("Run one shard of extraction, and write a bundle of its facts."),
  )
    .requiredOption("--shard <I/N>", "which of how many, from 1/N to N/N", parseShard)
    .option("--plan <file>", PLAN_HELP)
    .option("--bundles <dir>", `the folder to write the bundle to (default: ${BUNDLES} under --out)`)
    .addOption(workersOption())
    .option("--json", "print the summary as JSON")
    .addHelpText("after", "\nExample:\n  throughline extract --shard 1/4 --plan plan.json")
    .action(extract);

  addBuildFlags(program.command("assemble").description("Check every shard's bundle, and finish the build from them."))
    .option("--plan <file>", PLAN_HELP)
    .option(
      "--bundles <path>",
      `a bundle, or a folder of them; may be repeated (default: ${BUNDLES} under --out)`,
      (path, earlier: readonly string[] | undefined) => [...(earlier ?? []), path],
    )
    .addHelpText("after", "\nExample:\n  throughline assemble --plan plan.json --bundles downloads")
    .action(assemble);
}

function parseShard(text: string): ExtractOptions["shard"] {
  const [shard = 0, shards = 0] = /^(\d{1,3})\/(\d{1,3})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (shard >= 1 && shard <= shards) return { shard, shards };
  throw new InvalidArgumentError(
    "Write it as I/N, with I from 1 to N and N up to 999. Add 1 to an index that starts at 0, as Kubernetes' does.",
  );
}

async function plan(dirs: readonly string[], options: EstateOptions & { readonly shards: number }): Promise<void> {
  // Loaded only now, so that other commands start fast.
  const request = (await import("./build-request.ts")).buildRequest(dirs, options);
  const { planShards } = await import("../shards/plan-shards.ts");
  const { planText } = await import("../shards/plan-text.ts");
  const progress = showProgress();
  const made = await planShards(request, options.shards, progress).finally(progress.stop);
  process.stdout.write(options.json ? `${JSON.stringify(made, null, 2)}\n` : planText(made));
}

async function extract(dirs: readonly string[], options: ExtractOptions): Promise<void> {
  const request = (await import("./build-request.ts")).buildRequest(dirs, options);
  const { readPlan } = await import("../shards/read-plan.ts");
  const { extractShard } = await import("../shards/extract-shard.ts");
  const share = {
    ...options.shard,
    plan: options.plan === undefined ? undefined : readPlan(options.plan),
    folder: options.bundles ?? join(options.out, BUNDLES),
  };
  const progress = showProgress();
  const summary = await extractShard(request, share, progress).finally(progress.stop);
  for (const warning of summary.warnings) process.stderr.write(`warning: ${printable(warning)}\n`);
  const { shard, shards, bundle, jobs } = summary;
  const text = `Wrote shard ${shard}/${shards} to ${bundle}. Jobs: ${jobs.total}, from the cache: ${jobs.cached}.`;
  process.stdout.write(`${options.json ? JSON.stringify(summary, null, 2) : printable(text)}\n`);
}

async function assemble(dirs: readonly string[], options: AssembleOptions): Promise<void> {
  const { readPlan } = await import("../shards/read-plan.ts");
  const { findBundles } = await import("../shards/find-bundles.ts");
  const given = {
    plan: options.plan === undefined ? undefined : readPlan(options.plan),
    files: findBundles(options.bundles ?? [join(options.out, BUNDLES)]),
  };
  const { withBundles } = await import("../shards/with-bundles.ts");
  await build(dirs, options, (request, work) => withBundles(request, given, work));
}
