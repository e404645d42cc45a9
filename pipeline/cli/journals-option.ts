import { Option } from "commander";
import { counted } from "../report/phrases.ts";
import { printable } from "../report/printable.ts";

/** What `build` and `nightly` share. */
export function journalsOption(): Option {
  return new Option(
    "--gather-journals <paths...>",
    "usage journals to take in: files, journal folders or state folders",
  );
}

/** Takes the journals into the state folder, and says on standard error what came of it. */
export async function takeJournals(stateFolder: string, paths: readonly string[]): Promise<void> {
  const { gatherJournals } = await import("../state/journal-gather.ts");
  const { added, known, damaged, empty } = await gatherJournals(stateFolder, paths);
  const lines = [
    `Journals: ${counted(added, "new record")}, ${known} already known, ${counted(damaged, "damaged line")}.`,
    ...empty.map((path) => `warning: ${printable(path)} holds no record of a usage journal.`),
  ];
  process.stderr.write(`${lines.join("\n")}\n`);
}
