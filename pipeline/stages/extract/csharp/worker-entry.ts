import type { FileFacts } from "../../../../schemas/csharp-facts.ts";
import { blankInactive } from "./blank-inactive.ts";
import { locateOffsets } from "./locate-offsets.ts";
import { readFile } from "./read-file.ts";

export interface CSharpInput {
  readonly text: string;
  readonly defines: readonly string[];
}

export function run(input: CSharpInput): FileFacts {
  const text = blankInactive(input.text, input.defines);
  return readFile({ text, locate: locateOffsets(text) });
}
