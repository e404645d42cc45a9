import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { Option, type Command } from "commander";
import type { StaleRepo } from "../../schemas/freshness.ts";
import { UserError } from "../../schemas/user-error.ts";
import { withHost } from "../host/with-host.ts";
import { AnchorError } from "../query/anchor/anchor-error.ts";
import { QUERIES, queryNames, runQuery, type Answers, type QueryName } from "../query/registry.ts";
import { answerText } from "../report/answer-text.ts";
import { candidatesText } from "../report/candidates-text.ts";
import { pathsMermaid } from "../report/paths-mermaid.ts";
import { printableJson, printableLines } from "../report/printable.ts";
import { staleText } from "../report/stale-text.ts";
import { journalHost } from "../state/journal-host.ts";
import { learningHost } from "../state/learning-host.ts";
import { STATE_FOLDER } from "../state/read-state.ts";
import { withPastedLog } from "./pasted-log.ts";
import { print } from "./print.ts";
import { addQueryCommand } from "./query-command.ts";
import { stateOption } from "./state-option.ts";

interface Flags {
  readonly out: string;
  readonly state?: string;
  readonly config?: string;
  readonly json?: true;
  readonly mermaid?: true;
}

type Format = "text" | "json" | "mermaid";

const DIAGRAMS: { readonly [Name in QueryName]?: (answer: Answers[Name]) => string } = {
  cross_stack_path: pathsMermaid,
};

const OPTIONAL_ARGUMENTS: { readonly [Name in QueryName]?: string } = {
  find_similar: "anchor",
  log_source: "log",
  prior_decisions: "anchor",
};

/** A server's `--state` moves what these read. */
const READS_USAGE = new Set(["search", "team_metrics", "learning_actions", "learning_needs", "learning_trend"]);
/** These book what they spend in the state folder. */
const REWORDS = new Set(["learning_needs", "cluster_cohort"]);

const CANDIDATES = 20;

/** One command for each query of the registry. */
export function addQueryCommands(program: Command): void {
  for (const name of queryNames(["sql"])) {
    const { command, inputOf } = addQueryCommand(program, name, QUERIES[name], OPTIONAL_ARGUMENTS[name]);
    if (DIAGRAMS[name]) {
      command.addOption(new Option("--mermaid", "print the answer as a Mermaid flowchart").conflicts("json"));
    }
    if (READS_USAGE.has(name) || REWORDS.has(name)) command.addOption(stateOption());
    if (REWORDS.has(name)) command.option("--config <file>", "the configuration that caps what --reword spends");
    command
      .option("--out <dir>", "the folder that the build wrote to", "output")
      .option("--json", "print the answer as JSON")
      .action(async () => {
        const { json, mermaid, ...folders } = command.opts<Flags>();
        const input = name === "log_source" ? await withPastedLog(inputOf()) : inputOf();
        await answer(name, input, folders, json ? "json" : mermaid ? "mermaid" : "text");
      });
  }
}

async function answer(
  name: QueryName,
  input: Record<string, unknown>,
  { out, state, config }: Flags,
  format: Format,
): Promise<void> {
  let staleRepos: StaleRepo[] = [];
  try {
    const result = await withHost(out, (published) => {
      if (state !== undefined && !existsSync(state)) {
        throw new UserError(`There is no folder ${state}.`, "Give the `--state` of the build or the server.");
      }
      const folder = state ?? resolve(out, published.run.state ?? STATE_FOLDER);
      const host = { ...published, ...journalHost(folder), ...learningHost(folder, false, process.env, config) };
      staleRepos = host.snapshot.staleRepos?.() ?? [];
      return runQuery(name, input, host);
    });
    await print([written(name, result, format), "\n"]);
  } catch (error) {
    if (error instanceof AnchorError) {
      const { reason, message, fix, candidates } = error;
      if (format === "json")
        await print([printableJson({ error: reason, message, fix, candidates, staleRepos }), "\n"]);
      // The anchor may be newer than the snapshot.
      for (const repo of staleRepos) process.stderr.write(`Stale. ${printableLines(staleText(repo))}\n`);
      throw new UserError(candidatesText(error, input.limit === 0 ? Infinity : CANDIDATES), fix);
    }
    // The SQL engine's messages can quote source text.
    throw error instanceof UserError ? new UserError(printableLines(error.message), printableLines(error.fix)) : error;
  }
}

function written<Name extends QueryName>(name: Name, result: Answers[Name], format: Format): string {
  if (format === "json") return printableJson(result);
  const diagram = format === "mermaid" ? DIAGRAMS[name] : undefined;
  return diagram ? diagram(result) : answerText(name, result);
}
