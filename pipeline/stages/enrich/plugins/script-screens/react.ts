import type { Plugin } from "../../plugin.ts";
import { componentLinks } from "../common/component-links.ts";

const HOOKS =
  /^(render|(UNSAFE_)?component(Did|Will)\w+|shouldComponentUpdate|getSnapshotBeforeUpdate|getDerivedStateFrom\w+)$/;

/** A function component is an ordinary function; only classes need this. */
export const react: Plugin = {
  name: "react",
  *declare(code) {
    for (const type of code.classes) {
      if (!type.file.isDotnet && code.derivesFrom(type, "Component", "PureComponent"))
        yield* componentLinks(type, HOOKS, code);
    }
  },
};
