import type { SqlName } from "../../../../schemas/sql-facts.ts";
import { HOLE } from "../../../text/sql/tokenize.ts";

/** `dbo.Order`, with `{}` for what is unknown. */
export function printName({ database, schema, name }: SqlName): string {
  const parts = database === undefined ? [schema, name].filter((part) => part !== undefined) : [database, schema, name];
  return parts.join(".").replaceAll(HOLE, "{}");
}
