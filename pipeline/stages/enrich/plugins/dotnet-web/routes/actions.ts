import { type Code, type CodeSymbol, memoize } from "../../../plugin.ts";
import { nearest, textOf } from "./route-attributes.ts";

/** A method that MVC or Web API offers, on one concrete controller. */
export interface Action {
  readonly type: CodeSymbol;
  readonly method: CodeSymbol;
  /** The method and those that it overrides, nearest first. */
  readonly overridden: readonly CodeSymbol[];
  /** ASP.NET Core, or one of the two frameworks before it. */
  readonly framework: "core" | "mvc" | "web_api";
  /** Empty outside any area. */
  readonly area: string;
  readonly controller: string;
  readonly name: string;
}

const BASES = ["Controller", "ControllerBase", "ApiController", "ODataController"];
// The bases of Ardalis.ApiEndpoints, whose endpoints are controllers with one action.
const ENDPOINT_BASE = /^(EndpointBase|With(out)?(Action)?Result|WithResponse)$/;
// Overrides of the framework's own public methods, which it marks as no actions.
const FRAMEWORK_METHOD =
  /^(Dispose|ToString|Equals|GetHashCode|On(Action|Result)Execut(ing|ed|ionAsync)|TryValidateModel|ValidationProblem)$/;
const RESULT_FACTORY = /^(View|PartialView|Json|Ok|BadRequest|NotFound|Unauthorized|Redirect|StatusCode|Problem)$/;

export const actionsOf = memoize((code: Code): Action[] =>
  code.classes.filter((type) => isController(type, code)).flatMap((type) => actionsOn(type, code)),
);

function isController(type: CodeSymbol, code: Code): boolean {
  if (!type.file.isDotnet || type.kind !== "class" || type.isAbstract || type.typeParameters?.length) return false;
  if (type.visibility !== "public" || type.owner?.kind === "class") return false;
  const lineage = code.hierarchy.lineage(type);
  if (nearest(lineage, code, "NonController").length > 0) return false;
  return (
    type.name.endsWith("Controller") ||
    nearest(lineage, code, "ApiController", "Controller").length > 0 ||
    code.hierarchy
      .supertypes(type)
      .some(({ name, symbol }) => !symbol && (BASES.includes(name) || ENDPOINT_BASE.test(name)))
  );
}

function frameworkOf(type: CodeSymbol, code: Code): Action["framework"] {
  if (code.hierarchy.supertypes(type).some(({ name, symbol }) => name === "ApiController" && !symbol)) return "web_api";
  return code.hierarchy.lineage(type).some(({ file }) => file.source.text.includes("System.Web.Mvc")) ? "mvc" : "core";
}

function actionsOn(type: CodeSymbol, code: Code): Action[] {
  const lineage = code.hierarchy.lineage(type);
  const framework = frameworkOf(type, code);
  const byFolder = framework === "core" ? undefined : /(?:^|\/)Areas\/([^/]+)\//.exec(type.file.source.path)?.[1];
  const area = textOf(nearest(lineage, code, "Area", "RouteArea")[0], code) ?? byFolder ?? "";
  const all = lineage.flatMap(({ members }) => members);
  return code.hierarchy.membersOf(type).flatMap((method): Action[] => {
    if (method.kind !== "method" || method.visibility !== "public" || method.isStatic) return [];
    if (method.typeParameters?.length || FRAMEWORK_METHOD.test(method.name)) return [];
    if (RESULT_FACTORY.test(method.name) && isOverride(method)) return [];
    const overridden = all.filter(
      (it) => it.name === method.name && code.hierarchy.implementation(type, it) === method,
    );
    if (nearest(overridden, code, "NonAction").length > 0) return [];
    const plain = framework === "core" ? method.name.replace(/(?<=.)Async$/, "") : method.name;
    const name = textOf(nearest(overridden, code, "ActionName")[0], code) ?? plain;
    return [{ type, method, overridden, framework, area, controller: type.name.replace(/Controller$/, ""), name }];
  });
}

function isOverride({ file, line }: CodeSymbol): boolean {
  return /\boverride\b/.test(file.source.text.split("\n")[line - 1] ?? "");
}

/** Routing ignores letter case. */
export function isSameName(first: string, second: string): boolean {
  return first.toLowerCase() === second.toLowerCase();
}
