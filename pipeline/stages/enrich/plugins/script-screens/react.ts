import type { Expr } from "../../../../../schemas/expression.ts";
import type { Plugin } from "../../plugin.ts";
import { componentLinks } from "../common/component-links.ts";
import { initialiserLinks } from "./initialiser-links.ts";

const HOOKS =
  /^(render|(UNSAFE_)?component(Did|Will)\w+|shouldComponentUpdate|getSnapshotBeforeUpdate|getDerivedStateFrom\w+)$/;

/** A function component is an ordinary function; only classes need this. */
export const react: Plugin = {
  name: "react",
  *declare(code) {
    for (const type of code.classes) {
      if (type.file.isDotnet || !code.derivesFrom(type, "Component", "PureComponent")) continue;
      yield* componentLinks(type, HOOKS, code);
      yield* initialiserLinks(type, code);
      // `const Page = connect(...)(View)` is shown in the place of `View`.
      for (const read of code.reads(type)) {
        const { holder, member } = read;
        if (!member && holder.kind === "variable" && isArgument(read.expr, holder.value))
          yield { kind: "link", from: holder, to: type, relation: "renders", place: read };
      }
    }
  },
};

/** Through any depth of calls, but not inside an object, which may be a table of routes. */
function isArgument(name: Expr, value: Expr | undefined): boolean {
  return value === name || (value?.kind === "call" && value.args.some((arg) => isArgument(name, arg)));
}
