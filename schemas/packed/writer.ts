// Bound files as whole numbers of seven bits to a byte, beside one table of values and one of types.
// As JSON they are several times the size, and slow to read.
import type { Expr, TypeRef } from "../expression.ts";

export type Value = string | number | boolean | null;

/** A name, a symbol, a library and the `parameter` mark among the values, then the arguments among the types before it. */
export type StoredType = readonly number[];

/** Places in both tables count from one. Zero stands for what is absent. */
export interface Writer {
  bytes: Uint8Array;
  length: number;
  readonly values: Value[];
  readonly valuePlaces: Map<Value, number>;
  readonly types: StoredType[];
  readonly typePlaces: Map<TypeRef, number>;
  /** Of the current file, where identity is kept. */
  readonly expressions: Map<Expr, number> | undefined;
}

const LONGEST_NUMBER = 5;

/** With `keepsIdentity`, an expression that stands in two places is still one object when it is read. */
export function newWriter({ keepsIdentity }: { readonly keepsIdentity: boolean }): Writer {
  return {
    bytes: new Uint8Array(4096),
    length: 0,
    values: [],
    valuePlaces: new Map(),
    types: [],
    typePlaces: new Map(),
    expressions: keepsIdentity ? new Map() : undefined,
  };
}

export function writeNumber(writer: Writer, number: number): void {
  if (writer.length + LONGEST_NUMBER > writer.bytes.length) grow(writer);
  let rest = number;
  for (; rest > 0x7f; rest >>>= 7) writer.bytes[writer.length++] = (rest & 0x7f) | 0x80;
  writer.bytes[writer.length++] = rest;
}

function grow(writer: Writer): void {
  const larger = new Uint8Array(writer.bytes.length * 2);
  larger.set(writer.bytes);
  writer.bytes = larger;
}

export function writeValue(writer: Writer, value: Value | undefined): void {
  writeNumber(writer, placeValue(writer, value));
}

/** For text that seldom comes twice, and is not worth looking for. */
export function writeOnce(writer: Writer, text: string | undefined): void {
  writeNumber(writer, text === undefined ? 0 : writer.values.push(text));
}

function placeValue({ values, valuePlaces }: Writer, value: Value | undefined): number {
  if (value === undefined) return 0;
  let place = valuePlaces.get(value);
  if (place === undefined) valuePlaces.set(value, (place = values.push(value)));
  return place;
}

export function writeType(writer: Writer, type: TypeRef | undefined): void {
  writeNumber(writer, type ? (writer.typePlaces.get(type) ?? addType(writer, type)) : 0);
}

function addType(writer: Writer, type: TypeRef): number {
  const stored = [type.name, type.symbol, type.library, type.parameter].map((it) => placeValue(writer, it));
  for (const arg of type.args ?? []) stored.push(writer.typePlaces.get(arg) ?? addType(writer, arg));
  const place = writer.types.push(stored);
  writer.typePlaces.set(type, place);
  return place;
}

export function writeList<Item>(
  writer: Writer,
  items: readonly Item[] | undefined,
  write: (writer: Writer, item: Item) => void,
): void {
  writeNumber(writer, items ? items.length + 1 : 0);
  if (items) for (const item of items) write(writer, item);
}
