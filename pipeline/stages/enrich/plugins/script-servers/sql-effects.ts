import { asText, type Effect, templateText, type Value } from "../../plugin.ts";

/** Statements. A lone word, such as `COMMIT`, would be taken for the name of a procedure. */
export function sqlEffects(value: Value): Effect[] {
  const text = asText(value).filter(({ template }) => !/^\s*\w*\s*;?\s*$/.test(templateText(template)));
  return text.length > 0 ? [{ kind: "sql", text }] : [];
}

/** The text inside a library's `sql` tag or `raw` call. */
export function untagged(value: Value): Value {
  return value.flatMap((atom) =>
    atom.kind === "library" && atom.call && /^(sql|SQL|raw|default)$/.test(atom.name) ? atom.call.arg(0) : [atom],
  );
}

export function isStatement(text: string): boolean {
  return /^\s*(select\s[^]*\bfrom|insert\s+into|update\s[^]*\bset|delete\s+from|merge|with\s[^]*\bas|exec(ute)?)\b/i.test(
    text,
  );
}
