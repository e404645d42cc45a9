import { type Code, stringsOf } from "../../../plugin.ts";
import { fromAspNetTemplate, joinPaths } from "../../common/route-paths.ts";
import type { Action } from "./actions.ts";
import { versionsIn, withVersions } from "./api-versions.ts";
import { conventionalPaths, withRouteValues } from "./conventional-paths.ts";
import { namedArgument, nearest, routingsOf, textOf } from "./route-attributes.ts";

interface Endpoint {
  readonly method: string;
  readonly path: string;
}

/** The verbs and paths that reach an action; undefined where the code does not fix a template. */
export function endpointsOf(action: Action, code: Code): Endpoint[] | undefined {
  if (nearest(action.overridden, code, "ChildActionOnly").length > 0) return [];
  const lineage = code.hierarchy.lineage(action.type);
  const outer = routingsOf(lineage, code);
  const inner = routingsOf(action.overridden, code);
  if ([...outer, ...inner].some(({ isUnknown }) => isUnknown)) return undefined;

  // A verb without a template applies to the action's `Route` attributes, or else to the controller's own path.
  const bare = inner.flatMap(({ methods, templates }) => (templates.length === 0 ? methods : []));
  const shared = bare.length > 0 ? bare : [impliedVerb(action)];
  const own = inner.flatMap(({ methods, templates }) =>
    templates.map((template) => ({ template, methods: methods.length > 0 ? methods : shared })),
  );
  const hasPlainRoute = inner.some(({ methods, templates }) => methods.length === 0 && templates.length > 0);
  const controllerTemplates = outer.flatMap(({ templates }) => templates);
  const prefix = classicPrefix(action, code);
  const under = (template: string): string[] => {
    if (/^~?\//.test(template)) return [template];
    const starts = action.framework === "core" && controllerTemplates.length > 0 ? controllerTemplates : [prefix];
    return starts.map((start) => joinPaths(start, template));
  };
  const selectors = own.map(({ template, methods }) => ({ templates: under(template), methods }));
  if (own.length === 0 || (bare.length > 0 && !hasPlainRoute)) {
    const templates = controllerTemplates.map((template) => joinPaths(prefix, template));
    selectors.push({ templates: templates.length > 0 ? templates : conventionalPaths(action, code), methods: shared });
  }

  const mapped = nearest(action.overridden, code, "MapToApiVersion", "ApiVersion");
  const versions = (mapped.length > 0 ? mapped : nearest(lineage, code, "ApiVersion")).flatMap(versionsIn);
  return selectors.flatMap(({ templates, methods }) =>
    templates
      .flatMap((template) => withVersions(withRouteValues(template.replace(/^\/?~/, ""), action), versions, code))
      .flatMap((template) => methods.map((method) => ({ method, path: joinPaths(fromAspNetTemplate(template)) }))),
  );
}

/** Web API 2 reads the verb from the start of a method's name. */
function impliedVerb({ framework, method }: Action): string {
  if (framework !== "web_api") return "ANY";
  return /^(get|post|put|delete|patch|head|options)/i.exec(method.name)?.[0].toUpperCase() ?? "POST";
}

function classicPrefix({ type }: Action, code: Code): string {
  const lineage = code.hierarchy.lineage(type);
  const [area] = nearest(lineage, code, "RouteArea");
  const areaPrefix = area && (stringsOf(namedArgument(area, "AreaPrefix"))[0] ?? textOf(area, code));
  return joinPaths(areaPrefix ?? "", textOf(nearest(lineage, code, "RoutePrefix")[0], code) ?? "");
}
