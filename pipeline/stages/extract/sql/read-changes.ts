import type { SqlChange } from "../../../../schemas/sql-facts.ts";
import { parseSqlName } from "../../../text/sql/parse-sql-name.ts";
import { keyAt, readName, splitAt } from "../../../text/sql/read-tokens.ts";
import type { Statement } from "../../../text/sql/split-statements.ts";
import { readHeader } from "./read-header.ts";
import { readAlterTable } from "./read-table.ts";

/** What a statement that defines nothing does to the schema. */
export function readChanges(statement: Statement): SqlChange[] {
  const header = readHeader(statement);
  if (header?.verb === "DROP") {
    return splitAt(statement.slice(header.nameAt), ",").flatMap((item): SqlChange[] => {
      const read = readName(item, 0);
      return read ? [{ kind: "drop", name: read.name, objectKind: header.kind }] : [];
    });
  }
  if (header?.verb === "ALTER" && header.kind === "table") {
    const read = readName(statement, header.nameAt);
    return read ? [readAlterTable(read.name, statement.slice(read.next))] : [];
  }
  const verb = keyAt(statement, 0);
  if (verb === "USE" && statement[1]) return [{ kind: "use", database: statement[1].text }];
  if (verb === "ALTER" && keyAt(statement, 1) === "SCHEMA" && keyAt(statement, 3) === "TRANSFER") {
    const name = readName(statement, keyAt(statement, 5) === ":" ? 7 : 4)?.name;
    return name ? [{ kind: "rename", name, to: { schema: statement[2]?.text ?? "", name: name.name } }] : [];
  }
  return readRename(statement);
}

function readRename(statement: Statement): SqlChange[] {
  const read = readName(statement, keyAt(statement, 0).startsWith("EXEC") ? 1 : 0);
  if (read?.name.name.toLowerCase() !== "sp_rename") return [];
  const items = splitAt(statement.slice(read.next), ",");
  const [from, to, type] = ["@objname", "@newname", "@objtype"].map((parameter, index) => {
    const named = items.find(([first]) => first?.text.toLowerCase() === parameter);
    const value = named ? named[2] : items[index]?.[0];
    return value?.kind === "variable" ? undefined : value?.text;
  });
  const name = parseSqlName(from ?? "");
  if (!name || !to) return [];
  const objectType = type?.toUpperCase() ?? (name.database === undefined ? "OBJECT" : "COLUMN");
  if (objectType === "OBJECT" || objectType === "USERDATATYPE") {
    return [{ kind: "rename", name, to: { ...(name.schema && { schema: name.schema }), name: to } }];
  }
  if (objectType !== "COLUMN" || name.schema === undefined) return [];
  const table = { ...(name.database && { schema: name.database }), name: name.schema };
  return [{ kind: "rename_column", name: table, column: name.name, to }];
}
