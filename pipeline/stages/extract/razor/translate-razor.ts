import { lastAtOrBefore, locateOffsets } from "../csharp/locate-offsets.ts";
import type { Source } from "../csharp/reader.ts";
import type { Cursor, Piece } from "./cursor.ts";
import { UNNAMED } from "./place-components.ts";
import { scanMarkup } from "./scan-markup.ts";

export const TEMPLATE = "__Template";

/** The C# class that a Razor file stands for, whose positions are those of the Razor file. */
export function translateRazor(text: string): Source {
  const sections: Cursor["sections"] = {
    usings: [],
    namespace: [],
    attributes: [],
    typeParameters: [],
    bases: [],
    constraints: [],
    members: [],
    markup: [],
  };
  scanMarkup({ text, sections, markup: scanMarkup, at: 0, depth: 0, out: sections.markup }, "end");

  const last = Math.max(0, text.length - 1);
  const at = (origin: number, code: string): Piece => ({ text: code, origin, isCopy: false });
  const around = (before: string, inner: readonly Piece[], behind: string): Piece[] =>
    inner.length > 0 ? [at(0, before), ...inner, at(0, behind)] : [];
  const pieces = [
    ...sections.usings,
    ...sections.namespace,
    ...sections.attributes,
    at(0, `public partial class ${UNNAMED}`),
    ...around("<", sections.typeParameters, ">"),
    ...around(" : ", sections.bases, ""),
    ...sections.constraints,
    at(0, ` {\nasync void ${TEMPLATE}() {\n`),
    ...sections.markup,
    at(last, "\n}\n"),
    ...sections.members,
    at(last, "\n}"),
  ].filter((piece) => piece.text !== "");

  let length = 0;
  const starts = pieces.map((piece) => (length += piece.text.length) - piece.text.length);
  const locateOriginal = locateOffsets(text);
  return {
    text: pieces.map((piece) => piece.text).join(""),
    locate(offset) {
      const index = lastAtOrBefore(starts, offset);
      const { origin = 0, isCopy = false } = pieces[index] ?? {};
      return locateOriginal(isCopy ? origin + offset - (starts[index] ?? 0) : origin);
    },
  };
}
