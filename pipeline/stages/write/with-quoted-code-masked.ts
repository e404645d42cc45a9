import type { Tables } from "../../../schemas/tables.ts";
import { maskSecrets } from "../../sources/mask-secrets.ts";

/** A signature can hold a default value, and a gap a whole URL. */
export function withQuotedCodeMasked(tables: Tables): Tables {
  return {
    ...tables,
    symbols: tables.symbols.map((symbol) =>
      symbol.signature && /["'`]/.test(symbol.signature)
        ? { ...symbol, signature: maskSecrets(symbol.signature) }
        : symbol,
    ),
    gaps: tables.gaps.map((gap) =>
      gap.kind === "use" ? gap : { ...gap, name: maskSecrets(gap.name), reason: maskSecrets(gap.reason) },
    ),
  };
}
