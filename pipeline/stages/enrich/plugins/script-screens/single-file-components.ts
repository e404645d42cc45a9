import type { Plugin } from "../../plugin.ts";
import { componentLinks } from "../common/component-links.ts";

const CLASS_HOOKS =
  /^(data|setup|created|mounted|updated|(de)?activated|destroyed|unmounted|before(Create|Mount|Update|Destroy|Unmount|Route(Enter|Update|Leave)))$/;
// The constructor of any other single-file component already calls the hooks among its options.
const NO_HOOKS = /^$/;

/** Vue's and Svelte's components. */
export const singleFileComponents: Plugin = {
  name: "single_file_components",
  *declare(code) {
    for (const type of code.classes) {
      if (type.file.isDotnet) continue;
      if (type.kind === "component") yield* componentLinks(type, NO_HOOKS, code);
      else if (type.file.source.path.endsWith(".vue") && type.members.some(({ kind }) => kind === "template")) {
        yield* componentLinks(type, CLASS_HOOKS, code);
        for (const to of code.hierarchy.membersOf(type).filter((it) => code.attributes(it, "Watch").length > 0))
          yield { kind: "link", from: type, to, self: type, relation: "calls" };
      }
    }
  },
};
