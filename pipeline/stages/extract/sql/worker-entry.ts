import type { SqlScript } from "../../../../schemas/sql-facts.ts";
import { readScript } from "./read-script.ts";

export interface SqlInput {
  readonly text: string;
}

export function run({ text }: SqlInput): SqlScript {
  return readScript(text);
}
