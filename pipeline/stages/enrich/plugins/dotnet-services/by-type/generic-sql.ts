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

export type SendSql = (text: Value, call: Call, given?: Extract<Effect, { kind: "sql" }>["given"]) => Effect[];

/** SQL as it is sent. Where a generic repository leaves the table's name to a look-up, its entity tells the table. */
export function genericSql(code: Code): SendSql {
  const tables = tablesByType(code);
  return (text, call, given) => {
    const sent: Effect[] = [{ kind: "sql", text, given }];
    const owner = declaringType(call.holder);
    const [parameter] = [...(owner?.typeParameters ?? []), ...(call.holder.typeParameters ?? [])];
    const isRepository = /Repository|Store|Dao/.test(owner?.name ?? "");
    if (parameter === undefined || (!isRepository && tables.listed().length === 0)) return sent;
    const accesses = asText(text).flatMap(({ template }) => scanAccesses(templateText(template)));
    const unnamed = accesses.flatMap(({ name, action }) =>
      name.name === HOLE && action !== "executes" ? [action] : [],
    );
    // A builder of the estate's own can hide the whole statement. Only a stated mapping is trusted then.
    const isHidden = accesses.length === 0 && tables.listed().length > 0 && isOpaque(text);
    if (unnamed.length === 0 && !isHidden) return sent;
    const type = typeAt({ name: parameter, parameter: true }, call);
    if (type?.parameter) return [...sent, { kind: "unknown", open: true }];
    const entity = code.symbols.get(type?.symbol);
    if (!entity || isGiven(text)) return sent;
    const name = tables.stated(entity) ?? (isHidden || !isRepository ? undefined : tables.namesake(entity));
    if (!name) return sent;
    const found = (isHidden ? [actionOf(call)] : unnamed).map((action): Effect => ({
      kind: "table",
      name,
      action,
      confidence: "inferred",
    }));
    return unnamed.length === accesses.length ? found : [...sent, ...found];
  };
}

/** Not a procedure's name either. */
function isOpaque(text: Value): boolean {
  return asText(text).every(({ template }) => !/^[\w.[\]]*\w[\w.[\]]*$/.test(templateText(template, "")));
}

/** A caller still has to give the table's name, or the statement itself. */
function isGiven(text: Value): boolean {
  return asText(text).some(({ template }) =>
    template.some(
      (part) => typeof part !== "string" && part.open && /table|^(sql|query|command(Text)?)$/i.test(part.label),
    ),
  );
}

function actionOf({ name, holder }: Call): "reads" | "writes" {
  const isWrite = /^Execute(Async)?$/.test(name) || /^(Insert|Update|Upsert|Delete|Save|Add|Remove)/.test(holder.name);
  return isWrite ? "writes" : "reads";
}
