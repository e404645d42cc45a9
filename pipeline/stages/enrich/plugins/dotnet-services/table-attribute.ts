import { type Code, type CodeSymbol, property, stringsOf } from "../../plugin.ts";

/** What `[Table]` says. The name is absent where it is no constant. */
export function tableAttribute(
  entity: CodeSymbol,
  code: Code,
): { readonly name: string | undefined; readonly schema: string | undefined } | undefined {
  const [attribute] = code.attributes(entity, "Table");
  if (!attribute) return undefined;
  const schema = [...attribute.arg(attribute.argCount, "Schema"), ...property(attribute.init(), "Schema", attribute)];
  return { name: stringsOf(attribute.arg(0, "name"))[0], schema: stringsOf(schema)[0] };
}
