import type { Expr } from "../../../../../../schemas/expression.ts";
import { type Call, type Code, type CodeSymbol, type Fact, itemsOf, partsOf, stringsOf } from "../../../plugin.ts";

/** `...mapActions([...])` gives a component methods that no code declares. Each use of one runs its action. */
export function mappedActions(
  code: Code,
  mapping: Call,
  actionsNamed: (name: string) => readonly CodeSymbol[],
): Fact[] {
  const actions = new Map(
    mapping.arg(Math.max(0, mapping.argCount - 1)).flatMap((list): [string, string[]][] => {
      if (list.kind === "object") return list.names().map((name) => [name, stringsOf(list.get(name))]);
      return stringsOf(itemsOf([list])).map((name) => [name, [name]]);
    }),
  );
  const holders = mapping.holder.file.bound.declarations.flatMap(({ id }) => code.symbols.get(id) ?? []);
  return holders.flatMap((from) =>
    [...expressionsIn(from.body), ...expressionsIn(from.value)].flatMap((at) => {
      if (at.kind !== "name" || at.target || (at.on?.kind !== "this" && from.kind !== "template")) return [];
      return (actions.get(at.name) ?? [])
        .flatMap(actionsNamed)
        .map((to): Fact => ({ kind: "link", from, to, relation: "dispatches", place: { holder: from, at } }));
    }),
  );
}

function expressionsIn(root: Expr | undefined): Expr[] {
  const all = root ? [root] : [];
  for (const expr of all) for (const part of partsOf(expr)) if (part) all.push(part);
  return all;
}
