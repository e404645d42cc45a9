import { type Call, type Code, type CodeSymbol, type Fact, type Plugin, property, stringsOf } from "../../plugin.ts";
import { fromAspNetTemplate, joinPaths } from "../common/route-paths.ts";

const VERBS = ["Get", "Post", "Put", "Delete", "Patch", "Head", "Options"];

export const aspnetControllers: Plugin = {
  name: "aspnet_controllers",
  *declare(code) {
    for (const controller of code.classes.filter((type) => isController(type, code))) {
      const actions = code.hierarchy.membersOf(controller).filter((member) => isAction(member, code));
      for (const action of actions) yield* routesOf(controller, action, code);
    }
  },
};

function isController(type: CodeSymbol, code: Code): boolean {
  if (!type.file.isDotnet || type.isAbstract || type.typeParameters?.length) return false;
  if (inherited(type, code, "NonController").length > 0) return false;
  const isMarked = inherited(type, code, "ApiController", "Controller").length > 0;
  return (
    isMarked ||
    type.name.endsWith("Controller") ||
    code.derivesFrom(type, "Controller", "ControllerBase", "ApiController")
  );
}

function isAction(member: CodeSymbol, code: Code): boolean {
  return (
    member.kind === "method" &&
    member.visibility === "public" &&
    !member.isStatic &&
    code.attributes(member, "NonAction").length === 0
  );
}

/** The nearest class that has such an attribute decides. */
function inherited(type: CodeSymbol, code: Code, ...names: string[]): Call[] {
  return (
    code.hierarchy
      .lineage(type)
      .map((it) => code.attributes(it, ...names))
      .find((found) => found.length > 0) ?? []
  );
}

function templatesOf(attribute: Call): string[] {
  return stringsOf([...attribute.arg(0, "template"), ...property(attribute.init(), "Template", attribute)]);
}

function* routesOf(controller: CodeSymbol, action: CodeSymbol, code: Code): Iterable<Fact> {
  const prefixes = inherited(controller, code, "Route", "RoutePrefix").flatMap(templatesOf);
  const verbs = VERBS.flatMap((verb) =>
    code.attributes(action, `Http${verb}`).map((attribute) => ({ method: verb.toUpperCase(), attribute })),
  );
  const bare = verbs.filter(({ attribute }) => templatesOf(attribute).length === 0);
  const routes = code.attributes(action, "Route").flatMap(templatesOf);
  const own = verbs.flatMap(({ method, attribute }) =>
    templatesOf(attribute).map((template) => ({ method, template })),
  );
  // A verb without a template applies to the action's `Route` attributes, or else to the controller's own path.
  const shared = routes.length > 0 || bare.length > 0 || own.length === 0 ? (routes.length > 0 ? routes : [""]) : [];
  const methods = bare.length > 0 ? bare.map(({ method }) => method) : ["ANY"];
  const tokens = new Map([
    ["controller", controller.name.replace(/Controller$/, "")],
    ["action", code.attributes(action, "ActionName").flatMap(templatesOf)[0] ?? action.name.replace(/Async$/, "")],
    ["area", inherited(controller, code, "Area").flatMap(templatesOf)[0] ?? ""],
  ]);
  for (const { method, template } of [
    ...own,
    ...shared.flatMap((it) => methods.map((verb) => ({ method: verb, template: it }))),
  ]) {
    const isRooted = /^~?\//.test(template) || (prefixes.length === 0 && template !== "");
    for (const path of isRooted
      ? [template.replace(/^~/, "")]
      : prefixes.map((prefix) => joinPaths(prefix.replace(/^~/, ""), template))) {
      const filled = path.replaceAll(/\[(\w+)\]/g, (token, name: string) => tokens.get(name.toLowerCase()) ?? token);
      const place = action.owner === controller ? action : controller;
      yield {
        kind: "route",
        method,
        path: fromAspNetTemplate(filled),
        handlers: [{ symbol: action, self: controller }],
        holder: place,
        at: place,
      };
    }
  }
}
