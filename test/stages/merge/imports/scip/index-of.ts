// Writes SCIP indexes from source with marks: `«name=symbol»` is a definition, and `«name>symbol»` a reference.
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";

export interface Marked {
  readonly path: string;
  readonly marked: string;
  /** How offsets are counted; `stated` also says so in the document. */
  readonly encoding?: "utf8" | "utf16" | "utf32";
  readonly stated?: boolean;
  readonly typedRanges?: boolean;
  readonly withText?: boolean;
  readonly implemented?: Readonly<Record<string, string | readonly string[]>>;
  readonly kinds?: Readonly<Record<string, number>>;
  /** The last line of a definition that has an enclosing range. */
  readonly ends?: Readonly<Record<string, number>>;
}

type Field = readonly [number, string | number | Uint8Array];

const MARK = /«([^=>»]+)([=>])([^»]+)»/g;
const LENGTHS = {
  utf8: (text: string) => Buffer.byteLength(text),
  utf16: (text: string) => text.length,
  utf32: (text: string) => Array.from(text).length,
};

export const unmarked = (marked: string) => marked.replace(MARK, "$1");

const symbolOf = (short: string) =>
  short.startsWith("local ")
    ? short
    : short.startsWith("lib:")
      ? `x . lib 1 ${short.slice(4)}`
      : `x . my  app 1.2 ${short}`;

function message(fields: readonly Field[]) {
  const writer = new BinaryWriter();
  for (const [field, value] of fields) {
    if (typeof value === "number") writer.tag(field, WireType.Varint).int32(value);
    else writer.tag(field, WireType.LengthDelimited).bytes(Buffer.from(value));
  }
  return writer.finish();
}

function range(numbers: number[], listed: number, typed: number | undefined): Field {
  if (typed) return [typed, message(numbers.flatMap((it, at): Field[] => (it ? [[at + 1, it]] : [])))];
  return [listed, numbers.reduce((writer, it) => writer.int32(it), new BinaryWriter()).finish()];
}

function documentOf({ path, marked, encoding = "utf16", stated, typedRanges, withText, ...about }: Marked) {
  const length = LENGTHS[encoding];
  const occurrences = marked.split("\n").flatMap((text, line) =>
    [...text.matchAll(MARK)].map(({ 1: name, 2: role, 3: symbol, index }): Field => {
      const start = length(unmarked(text.slice(0, index)));
      const end = role === "=" ? about.ends?.[symbol] : undefined;
      const around = end ? [range([line, 0, end - 1, 200], 7, typedRanges ? 11 : undefined)] : [];
      const own = range([line, start, start + length(name)], 1, typedRanges ? 8 : undefined);
      return [2, message([own, [2, symbolOf(symbol)], [3, Number(role === "=")], ...around])];
    }),
  );
  const information = Object.keys({ ...about.implemented, ...about.kinds }).map((symbol): Field => {
    const related = [about.implemented?.[symbol] ?? []].flat().map((base): Field => [
      4,
      message([
        [1, symbolOf(base)],
        [3, 1],
      ]),
    ]);
    return [3, message([[1, symbolOf(symbol)], [5, about.kinds?.[symbol] ?? 0], ...related])];
  });
  const number = stated ? Object.keys(LENGTHS).indexOf(encoding) + 1 : 0;
  return message([[1, path], ...occurrences, ...information, [5, withText ? unmarked(marked) : ""], [6, number]]);
}

export function indexOf(documents: readonly Marked[], root = "file:///ci/checkout") {
  return message([[1, message([[3, root]])], ...documents.map((it): Field => [2, documentOf(it)])]);
}
