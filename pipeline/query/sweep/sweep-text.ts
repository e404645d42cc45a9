import { cell } from "../../graph/cell.ts";
import { scanNames, type Mention } from "../../text/scan-names.ts";
import type { EstateText, Spot } from "./load-text.ts";

/** A name in the text, with what the build recorded at that very place. */
export interface Sighting extends Mention, Spot {
  readonly declares: readonly number[];
  /** Rows of evidence. */
  readonly uses: readonly number[];
  /** The reason of a gap. */
  readonly gap: string | undefined;
}

/** One pass over every file, whatever the number of names. */
export function sweepText(estate: EstateText, pattern: RegExp, isWanted: (word: string) => boolean): Sighting[] {
  const { texts, language, evidence, declarations, gaps, inFile, graph } = estate;
  return texts.flatMap((text = "", file) => {
    const mentions = scanNames(text, cell(language, file), pattern, isWanted);
    if (mentions.length === 0) return [];
    const usesOn = byLine(
      inFile.evidence(file).filter((row) => evidence.is_use[row]),
      evidence.line,
    );
    const declaredOn = byLine(inFile.declarations(file), declarations.line);
    const gapsOn = byLine(inFile.gaps(file), gaps.line);
    return mentions.map((mention): Sighting => {
      const { line, column, offset, word } = mention;
      // A quoted or verbatim name is placed at its mark.
      const first = /["'[`@]/.test(text.charAt(offset - 1)) ? column - 1 : column;
      const here = (rows: Map<number, number[]>, columns: ArrayLike<number>): number[] =>
        rows.get(line)?.filter((row) => columns[row] === column || columns[row] === first) ?? [];
      const [gap] = here(gapsOn, gaps.col);
      return {
        ...mention,
        file,
        declares: here(declaredOn, declarations.col)
          .map((row) => cell(declarations.symbol, row))
          .filter(
            (it) =>
              graph.symbols.origin[it] === null && graph.symbols.short_name[it]?.toLowerCase() === word.toLowerCase(),
          ),
        uses: here(usesOn, evidence.col),
        gap: gap === undefined ? undefined : cell(gaps.reason, gap),
      };
    });
  });
}

function byLine(rows: Iterable<number>, lines: ArrayLike<number>): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  for (const row of rows) {
    const group = groups.get(cell(lines, row));
    if (group) group.push(row);
    else groups.set(cell(lines, row), [row]);
  }
  return groups;
}
