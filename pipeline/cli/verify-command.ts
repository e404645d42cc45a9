import type { Command } from "commander";
import type { Verification } from "../../schemas/answers/verify.ts";
import { UserError } from "../../schemas/user-error.ts";
import { counted } from "../report/phrases.ts";
import { printable, printableJson } from "../report/printable.ts";
import { print } from "./print.ts";

interface VerifyOptions {
  readonly out: string;
  readonly all?: true;
  readonly json?: true;
}

const DAMAGED = 1;

export function addVerifyCommand(program: Command): void {
  program
    .command("verify")
    .description("Check every file of a snapshot against its hash, and exit with 1 if any is damaged.")
    .argument("[snapshot]", "the start of a kept snapshot's digest (default: the published one)")
    .option("--all", "check every snapshot that is kept")
    .option("--out <dir>", "the folder that the build wrote to", "output")
    .option("--json", "print the result as JSON")
    .addHelpText("after", "\nExample:\n  throughline verify --all")
    .action(verify);
}

async function verify(snapshot: string | undefined, { out, all, json }: VerifyOptions): Promise<void> {
  if (all && snapshot !== undefined) throw new UserError("Both a snapshot and `--all` are given.", "Leave one out.");
  const { verifySnapshots } = await import("../host/verify-snapshots.ts");
  const verification = await verifySnapshots(out, { snapshot, all });
  if (!verification.whole) process.exitCode = DAMAGED;
  await print(json ? [printableJson(verification), "\n"] : linesOf(verification).map((line) => `${printable(line)}\n`));
}

function linesOf({ snapshots, damaged }: Verification): string[] {
  const lines = snapshots.map(({ snapshot, published, whole, files, withheld }) => {
    const name = `Snapshot ${snapshot.slice(0, 12)}${published ? " (published)" : ""}`;
    const apart = withheld.length > 0 ? `, without the ${withheld.length} that a site leaves out` : "";
    return whole ? `${name} is whole: ${counted(files, "file")}${apart}.` : `${name} is damaged.`;
  });
  if (damaged.length === 0) return lines;
  return [
    ...lines,
    ...damaged.map(({ path, fault }) => `  ${path} ${fault}.`),
    "`throughline build` or `pull` mends what is published. A damaged older snapshot can be deleted.",
  ];
}
