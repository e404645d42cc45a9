import type { ImportFile } from "../../../../../schemas/imports.ts";
import type { ScipDocument, ScipFacts } from "../../../../../schemas/scip-facts.ts";
import { UserError } from "../../../../../schemas/user-error.ts";
import { messageOf } from "../../../../text/message-of.ts";
import { readDocument } from "./read-document.ts";
import { readFields } from "./read-fields.ts";
import { splitFields } from "./split-fields.ts";

const METADATA = 1;
const DOCUMENT = 2;
const LOOKED_FOR =
  "Looked for a protobuf `Index` with `documents`, as a SCIP indexer writes it: not compressed, and not JSON or LSIF.";

export function readScip(file: Pick<ImportFile, "chunks">): ScipFacts {
  const numbers = new Map<string, number>();
  const documents: ScipDocument[] = [];
  let [tool, projectRoot] = ["", ""];

  function intern(symbol: string): number {
    let number = numbers.get(symbol);
    if (number === undefined) numbers.set(symbol, (number = numbers.size));
    return number;
  }

  try {
    for (const { field, bytes } of splitFields(file.chunks())) {
      if (field === DOCUMENT) documents.push(readDocument(bytes, intern));
      if (field !== METADATA) continue;
      readFields(bytes, {
        2: (it) => readFields(it.bytes(), { 1: (part) => (tool = part.string()) }),
        3: (it) => (projectRoot = it.string()),
      });
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`It is not a whole SCIP index: ${messageOf(error)}.`, LOOKED_FOR);
  }
  if (documents.length === 0) throw new UserError("It holds no document.", LOOKED_FOR);
  return { tool, projectRoot, symbols: [...numbers.keys()], documents };
}
