import { join } from "node:path";
import { type ApprovedSynonym, SYNONYMS_FORMAT, SynonymsFile } from "../../schemas/synonyms.ts";
import { readState } from "./read-state.ts";

/** In a folder of its own, which its writers lock. */
export const SYNONYMS_FILE = "synonyms/synonyms.json";

export function synonymsFile(stateFolder: string): string {
  return join(stateFolder, SYNONYMS_FILE);
}

export async function readSynonyms(stateFolder: string): Promise<ApprovedSynonym[]> {
  return (await readState(synonymsFile(stateFolder), SynonymsFile, SYNONYMS_FORMAT))?.synonyms ?? [];
}
