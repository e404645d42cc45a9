#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { runCommands } from "./run-commands.ts";

/** These run on every commit, tool call or edit, so they start without the other commands. */
const QUICK: Readonly<Record<string, () => Promise<(parent: Command) => void>>> = {
  build: async () => (await import("./build-command.ts")).addBuildCommand,
  diff: async () => (await import("./diff-command.ts")).addDiffCommand,
  "policy-check": async () => (await import("./policy-command.ts")).addPolicyCommand,
  "docs coverage": async () => (await import("./docs/coverage-command.ts")).addCoverageCommand,
  "docs drift": async () => (await import("./docs/drift-command.ts")).addDriftCommand,
};

// A build runs much code for a few seconds each. Inlining any but the smallest functions costs V8 more than it saves.
if (/^(build|diff|nightly|extract|assemble|learning backfill) /.test(`${process.argv.slice(2, 4).join(" ")} `)) {
  setFlagsFromString("--max-inlined-bytecode-size=30");
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=100");
  // Later releases wait longer before they optimise a function, and no longer know this flag.
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=200000");
}

// `throughline ... | head` closes the pipe early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

const quick = Object.entries(QUICK).find(([name]) => name.split(" ").every((it, at) => it === process.argv[at + 2]));
if (quick) {
  const [name, load] = quick;
  const [groups, add] = [name.split(" ").slice(0, -1), await load()];
  await runCommands(process.argv, (program) => add(groups.reduce((parent, group) => parent.command(group), program)));
} else {
  await (await import("./program.ts")).runProgram(process.argv);
}
