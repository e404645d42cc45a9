// The counterpart of writer.ts. The cache checks each entry's checksum, so the bytes are trusted.
import type { Expr, TypeRef } from "../expression.ts";
import type { StoredType, Value } from "./writer.ts";

export interface Reader {
  readonly bytes: Uint8Array;
  offset: number;
  readonly values: readonly (Value | undefined)[];
  readonly types: (TypeRef | undefined)[];
  /** Of the current file. */
  expressions: Expr[];
}

export function newReader(bytes: Uint8Array, values: readonly Value[], stored: readonly StoredType[]): Reader {
  const reader: Reader = { bytes, offset: 0, values: [undefined, ...values], types: [undefined], expressions: [] };
  for (const places of stored) {
    reader.types.push({
      name: valueAt(reader, places[0]!),
      symbol: valueAt(reader, places[1]!),
      library: valueAt(reader, places[2]!),
      args: places.length > 4 ? places.slice(4).map((place) => reader.types[place]!) : undefined,
      parameter: valueAt(reader, places[3]!),
    });
  }
  return reader;
}

export function readNumber(reader: Reader): number {
  let number = 0;
  for (let shift = 0; ; shift += 7) {
    const byte = reader.bytes[reader.offset++] ?? 0;
    number |= (byte & 0x7f) << shift;
    if (byte < 0x80) return number;
  }
}

// oxlint-disable-next-line typescript/no-unnecessary-type-parameters -- the field that takes it gives its type
export function readValue<Written extends Value | undefined>(reader: Reader): Written {
  return valueAt(reader, readNumber(reader));
}

// oxlint-disable-next-line typescript/no-unnecessary-type-parameters -- as above
function valueAt<Written extends Value | undefined>(reader: Reader, place: number): Written {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the same field wrote it
  return reader.values[place] as Written;
}

export function readType(reader: Reader): TypeRef | undefined {
  return reader.types[readNumber(reader)];
}

export function readTypes(reader: Reader): TypeRef[] | undefined {
  return readList(reader, readGivenType);
}

export function readGivenType(reader: Reader): TypeRef {
  return readType(reader)!;
}

export function readList<Item>(reader: Reader, read: (reader: Reader) => Item): Item[] | undefined {
  const length = readNumber(reader) - 1;
  if (length < 0) return undefined;
  // oxlint-disable-next-line unicorn/no-new-array -- a list that grows keeps room for seventeen
  const items = new Array<Item>(length);
  for (let index = 0; index < length; index++) items[index] = read(reader);
  return items;
}
