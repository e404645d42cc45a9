import type { Message } from "../../../schemas/log-facts.ts";
import { fitMessage, type Span } from "./fit-message.ts";
import { fixedParts, singleSpaced, toTemplate } from "./template.ts";

export interface Fit {
  /** The template's place in the list. */
  readonly index: number;
  /** Null where the log named the template itself. */
  readonly spans: readonly Span[] | null;
}

const WORDS = /\p{L}+/gu;

/** Finds the templates that a message fits. Each is filed under its rarest word, so that a line is tried on few. */
export function indexTemplates(templates: readonly (string | null)[]): (message: Message) => Fit[] {
  const entries = templates.flatMap((template, index) => {
    const parts = template === null ? undefined : fixedParts(template);
    return parts ? [{ index, parts, words: wholeWords(parts), whole: singleSpaced(template ?? "") }] : [];
  });
  const uses = new Map<string, number>();
  for (const word of entries.flatMap(({ words }) => words)) uses.set(word, (uses.get(word) ?? 0) + 1);
  const byWord = new Map<string, typeof entries>();
  const byTemplate = new Map<string, typeof entries>();
  for (const entry of entries) {
    const [rarest = ""] = entry.words.toSorted((a, b) => uses.get(a)! - uses.get(b)! || b.length - a.length);
    if (!byWord.get(rarest)?.push(entry)) byWord.set(rarest, [entry]);
    if (!byTemplate.get(entry.whole)?.push(entry)) byTemplate.set(entry.whole, [entry]);
  }

  return ({ text, template }) => {
    const named = template === undefined ? undefined : byTemplate.get(singleSpaced(toTemplate(template, "braces")));
    if (named) return named.map(({ index }) => ({ index, spans: null }));
    const fits: Fit[] = [];
    for (const word of new Set(["", ...(text.match(WORDS) ?? [])])) {
      for (const { index, parts } of byWord.get(word) ?? []) {
        const spans = fitMessage(text, parts);
        if (spans) fits.push({ index, spans });
      }
    }
    return fits.toSorted((a, b) => covered(b) - covered(a) || a.index - b.index);
  };
}

/** A word that touches a value may run into it. */
function wholeWords(parts: readonly string[]): string[] {
  return parts.flatMap((part, index) =>
    [...part.matchAll(WORDS)]
      .filter((word) => index === 0 || word.index > 0)
      .filter((word) => index === parts.length - 1 || word.index + word[0].length < part.length)
      .map(([word]) => word),
  );
}

function covered({ spans }: Fit): number {
  return (spans ?? []).reduce((sum, [start, end]) => sum + end - start, 0);
}
