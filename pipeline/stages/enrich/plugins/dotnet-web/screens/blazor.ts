import { type Code, type CodeSymbol, type Plugin, stringsOf } from "../../../plugin.ts";
import { componentLinks } from "../../common/component-links.ts";
import { fromAspNetTemplate } from "../../common/route-paths.ts";

const HOOKS =
  /^(OnInitialized|OnParametersSet|OnAfterRender|SetParameters|ShouldRender|BuildRenderTree|Dispose)(Async)?$/;

export const blazor: Plugin = {
  name: "blazor",
  *declare(code) {
    for (const component of code.classes.filter((type) => isComponent(type, code))) {
      yield* componentLinks(component, HOOKS, code);
      for (const route of code.attributes(component, "Route")) {
        for (const path of stringsOf(route.arg(0))) {
          yield {
            kind: "screen",
            path: fromAspNetTemplate(path),
            shows: [{ symbol: component }],
            holder: component,
            at: route.at,
          };
        }
      }
    }
  },
};

function isComponent(type: CodeSymbol, code: Code): boolean {
  return type.file.source.path.endsWith(".razor") || code.derivesFrom(type, "ComponentBase", "LayoutComponentBase");
}
