import {
  type Call,
  type Code,
  type Effect,
  type CodeSymbol,
  type Fact,
  type Plugin,
  property,
  stringsOf,
} from "../../../plugin.ts";
import { componentLinks } from "../../common/component-links.ts";
import { fromAspNetTemplate } from "../../common/route-paths.ts";

const HOOKS =
  /^(OnInitialized|OnParametersSet|OnAfterRender|SetParameters|ShouldRender|BuildRenderTree|Dispose)(Async)?$/;

// What the dialog services of the common component libraries call it, and the ways in which Blazor itself mounts one.
const OPENERS = [
  ...["Show", "Open", "ShowDialog", "OpenDialog", "ShowPanel", "OpenSide", "CreateModal"].flatMap((name) => [
    name,
    `${name}Async`,
  ]),
  "OpenComponent",
  "DynamicComponent",
  "MapRazorComponents",
  "RenderComponentAsync",
];

export const blazor: Plugin = {
  name: "blazor",
  *declare(code) {
    const components = code.classes.filter((type) => isComponent(type, code));
    if (components.length === 0) return;
    for (const symbol of code.symbols.all) {
      if (symbol.attributes && code.attributes(symbol, "JSInvokable").length > 0)
        yield { kind: "root", symbol, reason: "framework" };
    }
    for (const component of components) {
      yield* componentLinks(component, HOOKS, code);
      yield* layoutRoots(component, code);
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
  sinks(code) {
    const components = new Set(code.classes.filter((type) => isComponent(type, code)));
    return components.size > 0 ? [{ names: OPENERS, read: (call) => readOpening(call, components, code) }] : [];
  },
};

function isComponent(type: CodeSymbol, code: Code): boolean {
  return type.file.source.path.endsWith(".razor") || code.derivesFrom(type, "ComponentBase", "LayoutComponentBase");
}

/** A layout surrounds many screens and belongs to none. */
function layoutRoots(component: CodeSymbol, code: Code): Fact[] {
  const isRoot = code.derivesFrom(component, "LayoutComponentBase") && component.file.source.path.endsWith(".razor");
  const isRouter = component.members.some((member) =>
    code
      .body(member)
      .sites.some(({ expr }) => expr.kind === "element" && expr.tag.kind === "name" && expr.tag.name === "Router"),
  );
  return isRoot || isRouter ? [{ kind: "root", symbol: component, reason: "framework" }] : [];
}

/** A component that is given as a type argument or by `typeof`. */
function readOpening(call: Call, components: ReadonlySet<CodeSymbol>, code: Code): Effect[] {
  if (!call.holder.file.isDotnet || call.target) return [];
  const given =
    call.name === "DynamicComponent" ? property(call.arg(0), "Type", call) : [...call.arg(0), ...call.arg(1)];
  const types = [...call.typeArgs, ...given.flatMap((atom) => (atom.kind === "type" ? [atom.type] : []))];
  const isOpen =
    types.some(({ parameter }) => parameter) ||
    given.some((atom) => atom.kind === "unknown" && atom.open && atom.type?.name === "Type");
  if (isOpen) return [{ kind: "unknown", open: true }];
  return types
    .flatMap((type) => code.symbols.get(type.symbol) ?? [])
    .filter((symbol) => components.has(symbol))
    .map((symbol) => ({ kind: "run", symbol, relation: "renders", confidence: "exact" }));
}
