import { scanAccesses } from "../../../../../text/sql/scan-accesses.ts";
import {
  asText,
  type Call,
  type Code,
  declaringType,
  type Effect,
  HOLE,
  templateText,
  type Value,
} from "../../../plugin.ts";
import { typeAt } from "../static-types.ts";
import { tablesByType } from "./tables-by-type.ts";

export type SendSql = (text: Value, call: Call) => Effect[];

/** SQL as it is sent. Where a generic repository leaves the table's name to a look-up, its entity tells the table. */
export function genericSql(code: Code): SendSql {
  const tables = tablesByType(code);
  return (text, call) => {
    const sent: Effect[] = [{ kind: "sql", text }];
    const owner = declaringType(call.holder);
    const [parameter] = [...(owner?.typeParameters ?? []), ...(call.holder.typeParameters ?? [])];
    if (parameter === undefined || !/Repository|Store|Dao/.test(owner?.name ?? "")) return sent;
    const accesses = asText(text).flatMap(({ template }) => scanAccesses(templateText(template)));
    const unnamed = accesses.flatMap(({ name, action }) =>
      name.name === HOLE && action !== "executes" ? [action] : [],
    );
    if (unnamed.length === 0) return sent;
    const type = typeAt({ name: parameter, parameter: true }, call);
    if (type?.parameter) return [...sent, { kind: "unknown", open: true }];
    const entity = code.symbols.get(type?.symbol);
    const isGiven = asText(text).some(({ template }) =>
      template.some((part) => typeof part !== "string" && part.open && /table/i.test(part.label)),
    );
    const name = entity && !isGiven ? (tables.stated(entity) ?? tables.namesake(entity)) : undefined;
    if (!name) return sent;
    const found = unnamed.map((action): Effect => ({ kind: "table", name, action, confidence: "inferred" }));
    return unnamed.length === accesses.length ? found : [...sent, ...found];
  };
}
