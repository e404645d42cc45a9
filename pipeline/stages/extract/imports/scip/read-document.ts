// The field numbers are those of scip.proto.
import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import type { ScipDocument, ScipEncoding, ScipSymbolInformation } from "../../../../../schemas/scip-facts.ts";
import { sha256 } from "../../../../sources/sha256.ts";
import { readFields } from "./read-fields.ts";

type Intern = (symbol: string) => number;

const ENCODINGS: readonly (ScipEncoding | undefined)[] = [undefined, "utf8", "utf16", "utf32"];
const NO_RANGE = [-1, -1, -1, -1];
const TYPE_KEYWORD = /^(?:```\w*\n)?[^\n]{0,200}?\b(class|interface|trait|protocol|struct|enum)\b/;

export function readDocument(bytes: Uint8Array, intern: Intern): ScipDocument {
  const rows: number[] = [];
  const information: ScipSymbolInformation[] = [];
  let [path, text, encoding, unusable] = ["", "", 0, 0];
  readFields(bytes, {
    1: (it) => (path = it.string()),
    2: (it) => {
      const row = readOccurrence(it.bytes(), intern);
      if (row) rows.push(...row);
      else unusable++;
    },
    3: (it) => information.push(readInformation(it.bytes(), intern)),
    5: (it) => (text = it.string()),
    6: (it) => (encoding = it.int32()),
  });
  return {
    path: path.replaceAll("\\", "/").replace(/^(?:\.\/)+/, ""),
    encoding: ENCODINGS[encoding],
    textHash: text ? sha256(text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n")) : undefined,
    occurrences: Int32Array.from(rows),
    unusable,
    information: information.filter(
      (it) => it.kind || it.keyword || it.implemented.length || it.definedBy !== undefined,
    ),
  };
}

function readOccurrence(bytes: Uint8Array, intern: Intern): number[] | undefined {
  const listed: number[] = [];
  const listedAround: number[] = [];
  let typed: number[] | undefined;
  let typedAround: number[] | undefined;
  let [symbol, roles] = ["", 0];
  readFields(bytes, {
    1: (it, type) => readNumbers(it, type, listed),
    2: (it) => (symbol = it.string()),
    3: (it) => (roles = it.int32()),
    7: (it, type) => readNumbers(it, type, listedAround),
    8: (it) => (typed = readTypedRange(it.bytes(), 3)),
    9: (it) => (typed = readTypedRange(it.bytes(), 4)),
    10: (it) => (typedAround = readTypedRange(it.bytes(), 3)),
    11: (it) => (typedAround = readTypedRange(it.bytes(), 4)),
  });
  const range = wholeRange(typed ?? listed);
  if (!range || !symbol) return undefined;
  return [intern(symbol), roles, ...range, ...(wholeRange(typedAround ?? listedAround) ?? NO_RANGE)];
}

function readNumbers(reader: BinaryReader, type: WireType, into: number[]): void {
  if (type !== WireType.LengthDelimited) into.push(reader.int32());
  else for (const packed = new BinaryReader(reader.bytes()); packed.pos < packed.len;) into.push(packed.int32());
}

/** Its fields are numbered in the order of the older form's list, and a zero is left out. */
function readTypedRange(bytes: Uint8Array, length: number): number[] {
  const range = [0, 0, 0, 0];
  const at = (index: number) => (reader: BinaryReader) => (range[index] = reader.int32());
  readFields(bytes, { 1: at(0), 2: at(1), 3: at(2), 4: at(3) });
  return range.slice(0, length);
}

function wholeRange(range: readonly number[]): number[] | undefined {
  const [line = -1, start = -1, third = -1, fourth = -1] = range;
  const [endLine, end] = range.length === 3 ? [line, third] : [third, fourth];
  const isOrdered = endLine > line || (endLine === line && end >= start);
  return range.length <= 4 && Math.min(line, start, end) >= 0 && isOrdered ? [line, start, endLine, end] : undefined;
}

function readInformation(bytes: Uint8Array, intern: Intern): ScipSymbolInformation {
  const implemented: number[] = [];
  const prose: string[] = [];
  let [symbol, kind] = ["", 0];
  let definedBy: number | undefined;
  readFields(bytes, {
    1: (it) => (symbol = it.string()),
    3: (it) => prose.push(it.string()),
    4: (it) => {
      let [other, isImplementation, isDefinition] = ["", false, false];
      readFields(it.bytes(), {
        1: (part) => (other = part.string()),
        3: (part) => (isImplementation = part.bool()),
        5: (part) => (isDefinition = part.bool()),
      });
      if (isImplementation) implemented.push(intern(other));
      if (isDefinition) definedBy = intern(other);
    },
    5: (it) => (kind = it.int32()),
    7: (it) => readFields(it.bytes(), { 5: (part) => prose.unshift(part.string()) }),
  });
  const keyword = symbol.endsWith("#") ? TYPE_KEYWORD.exec(prose[0] ?? "")?.[1] : undefined;
  return { symbol: intern(symbol), kind, keyword, implemented, definedBy };
}
