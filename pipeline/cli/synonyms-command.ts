import { existsSync } from "node:fs";
import type { Command } from "commander";
import type { ApprovedSynonym } from "../../schemas/synonyms.ts";
import { UserError } from "../../schemas/user-error.ts";
import { columns } from "../report/columns.ts";
import { printableJson } from "../report/printable.ts";
import { locateState } from "../state/locate-state.ts";
import { approveSynonym, removeSynonyms, suggestedSynonym } from "../state/synonyms-admin.ts";
import { readSynonyms } from "../state/synonyms.ts";
import { print } from "./print.ts";
import { stateOption } from "./state-option.ts";

interface StoreOptions {
  readonly out: string;
  readonly state?: string;
  readonly json?: boolean;
}

export function addSynonymsCommands(program: Command): void {
  const synonyms = program
    .command("synonyms")
    .description("Approve, list and remove the synonyms that `search` uses.")
    .addHelpText("after", "\nExample:\n  throughline synonyms approve basket cart");
  const add = (name: string, description: string, example: string): Command =>
    synonyms
      .command(name)
      .description(description)
      .option("--out <dir>", "the folder that the build wrote to", "output")
      .addOption(stateOption())
      .option("--json", "print JSON")
      .addHelpText("after", `\nExample:\n  throughline synonyms ${name} ${example}`);

  add("approve", "Make a search for one wording find the other too, also on a running server.", "basket cart")
    .argument("<from>", "what people ask for; or, alone, a synonym's id from `learning-actions`")
    .argument("[to]", "what the estate calls it")
    .action(approve);
  add("list", "List the approved synonyms.", "--json").action(list);
  add("remove", "Take an approval back.", "basket")
    .argument("<from>", "what people ask for")
    .argument("[to]", "only the synonym that leads to this")
    .action(remove);
}

async function approve(from: string, to: string | undefined, options: StoreOptions): Promise<void> {
  const folder = await stateOf(options);
  const synonym = to === undefined ? await suggestedSynonym(folder, from) : { from, to };
  await show([await approveSynonym(folder, synonym)], options, "Approved. A search for the first now finds both.");
}

async function list(options: StoreOptions): Promise<void> {
  const folder = await stateOf(options);
  const synonyms = await readSynonyms(folder);
  await show(synonyms, options, synonyms.length === 0 ? `There are no synonyms in ${folder}.` : undefined);
}

async function remove(from: string, to: string | undefined, options: StoreOptions): Promise<void> {
  await show(await removeSynonyms(await stateOf(options), from, to), options, "Removed.");
}

/** In the wrong folder, an approval would succeed and no search would see it. */
async function stateOf({ out, state }: StoreOptions): Promise<string> {
  if (state !== undefined || existsSync(out)) return locateState(out, state);
  throw new UserError(`There is no folder ${out}.`, "Give the `--out` of the build, or the server's `--state`.");
}

async function show(synonyms: readonly ApprovedSynonym[], { json }: StoreOptions, closing?: string): Promise<void> {
  if (json) return print([printableJson({ synonyms }), "\n"]);
  const rows = synonyms.map(({ from, to, approvedAt }) => [from, to, approvedAt.slice(0, 10)]);
  const table = rows.length > 0 ? columns([["From", "To", "Approved"], ...rows]) : [];
  return print([...table, ...(closing ? [closing] : [])].map((line) => `${line}\n`));
}
