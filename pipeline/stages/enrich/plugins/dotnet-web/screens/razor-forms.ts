import {
  type Call,
  type Code,
  type CodeSymbol,
  type Effect,
  evaluate,
  groupBy,
  partsOf,
  type Plugin,
  property,
  stringsOf,
  type Value,
  text,
} from "../../../plugin.ts";
import { withHoles } from "../requests/with-holes.ts";
import { type Action, actionsOf, isSameName } from "../routes/actions.ts";
import { endpointsOf } from "../routes/endpoints-of.ts";
import { folderOf } from "../../../../../text/folder-of.ts";
import { actionsReturning } from "./mvc-views.ts";
import { isPage, pageModelOf } from "./razor-pages.ts";
import { viewAround } from "./razor-views.ts";
import { contextOfView, pathFrom, pathInProject, viewsOf } from "./views.ts";

/** How markup names an action; what it leaves out is that of the action that shows the view. */
interface Target {
  readonly action: Value;
  readonly controller: Value;
  readonly area: Value;
}

/** Forms request their action. Links only navigate, and are left alone. */
export const razorForms: Plugin = {
  name: "razor_forms",
  sinks(code) {
    if (viewsOf(code).length === 0) return [];
    const inViews = (...names: string[]): Call[] =>
      code.calls(...names).filter((it) => !it.target && viewAround(it.holder));
    return [
      {
        at: viewsOf(code)
          .flatMap((view) => htmlTagsOf(view, code))
          .filter(isSubmitting),
        read: (call) => readTag(call, code),
      },
      { at: inViews("BeginForm"), read: (call) => readBeginForm(call, code) },
      { at: inViews("Action", "RenderAction").filter(isOnHtml), read: (call) => readChildAction(call, code) },
    ];
  },
};

/** Plain HTML runs no code, so the index of calls leaves it out. */
function htmlTagsOf(view: CodeSymbol, code: Code): Call[] {
  const template = view.members.find(({ kind }) => kind === "template");
  const [self] = template ? code.valueOf(template) : [];
  if (!template?.body || self?.kind !== "symbol" || !self.closure) return [];
  const env = { frame: self.closure, point: code.body(template).end };
  const parts = [template.body];
  for (const part of parts) for (const inner of partsOf(part)) if (inner) parts.push(inner);
  return parts
    .flatMap((part) => (part.kind === "element" && part.tag.kind === "literal" ? evaluate(part, env) : []))
    .flatMap((atom) => (atom.kind === "element" ? [atom.call] : []));
}

function isSubmitting({ expr }: Call): boolean {
  if (expr.kind !== "element" || expr.tag.kind !== "literal") return false;
  const has = (...names: string[]): boolean => expr.attributes.some(({ name }) => names.includes(name ?? ""));
  const isHelped = expr.attributes.some(({ name }) => name?.startsWith("asp-"));
  if (expr.tag.value === "form" && (has("method") || isHelped) && !has("action")) return true;
  return /^(form|button|input)$/.test(String(expr.tag.value)) && has("asp-action", "asp-controller", "asp-page");
}

function isOnHtml({ expr }: Call): boolean {
  return (
    expr.kind === "call" &&
    expr.callee.kind === "name" &&
    expr.callee.on?.kind === "name" &&
    expr.callee.on.name === "Html"
  );
}

function readTag(call: Call, code: Code): Effect[] {
  const attribute = (name: string): Value => property(call.arg(0), name, call);
  const [method = "POST"] = stringsOf(attribute("method"));
  const target = {
    action: attribute("asp-action"),
    controller: attribute("asp-controller"),
    area: attribute("asp-area"),
  };
  const view = viewAround(call.holder) ?? call.holder;
  if (attribute("asp-route").length > 0) return [notFound(call)];
  const [page] = stringsOf(attribute("asp-page"));
  if (page !== undefined) {
    const root = /^.*?\/Pages(?=\/)/.exec(pathInProject(view))?.[0] ?? "/Pages";
    const [area] = stringsOf(target.area);
    const base = area === undefined ? root : `${area && `/Areas/${area}`}/Pages`;
    const path = `${page.startsWith("/") ? base + page : pathFrom(folderOf(pathInProject(view)), page)}.cshtml`;
    const other = viewsOf(code).find(
      (it) => it.file.project === view.file.project && isSameName(pathInProject(it), path),
    );
    const self = other && pageModelOf(other, code);
    const name = `On${method}${stringsOf(attribute("asp-page-handler"))[0] ?? ""}`;
    return (self ? code.hierarchy.membersOf(self) : [])
      .filter((member) => isSameName(member.name.replace(/Async$/, ""), name))
      .map((symbol) => ({ kind: "run", symbol, self, relation: "calls", confidence: "exact" }));
  }
  // A page's own handlers already run with the page.
  const isOwn = target.action.length === 0 && target.controller.length === 0;
  if (isOwn && (isPage(view, code) || hasPlainAction(call))) return [];
  return submit(call, target, method.toUpperCase(), code);
}

/** The body keeps no attribute that is only text, so the tag is read from the source. */
function hasPlainAction({ holder, at }: Call): boolean {
  const rest = holder.file.source.text
    .split("\n")
    .slice(at.line - 1)
    .join("\n")
    .slice(at.column - 1);
  return /^[^>]*\saction\s*=/.test(rest);
}

function helperTarget(call: Call): Target {
  const named = (index: number, name: string): Value =>
    call
      .arg(index, name)
      .filter((atom) => atom.kind === "text" || (atom.kind === "unknown" && atom.type?.name === "string"));
  const values = [call.arg(1), call.arg(2, "routeValues")].flat().filter(({ kind }) => kind === "object");
  const area = [...property(values, "area", call), ...property(values, "Area", call)];
  return { action: named(0, "actionName"), controller: named(1, "controllerName"), area };
}

function readBeginForm(call: Call, code: Code): Effect[] {
  const given = Array.from({ length: call.argCount }, (_, index) => call.arg(index)).flat();
  const isGet = given.some(
    (atom) => atom.kind === "library" && atom.name === "Get" && atom.onType?.name === "FormMethod",
  );
  return submit(call, helperTarget(call), isGet ? "GET" : "POST", code);
}

function readChildAction(call: Call, code: Code): Effect[] {
  const actions = actionsFor(call, helperTarget(call), code);
  if (actions.length === 0) return [notFound(call)];
  return actions.map(({ method, type }) => ({
    kind: "run",
    symbol: method,
    self: type,
    relation: "renders",
    confidence: "exact",
  }));
}

function submit(call: Call, target: Target, method: string, code: Code): Effect[] {
  const byName = groupBy(
    actionsFor(call, target, code),
    ({ area, controller, name }) => `${area}/${controller}/${name}`,
  );
  const requests = [...byName.values()].flatMap((overloads): Effect[] => {
    const endpoints = overloads.flatMap((action) => endpointsOf(action, code) ?? []);
    const endpoint = endpoints.find((it) => it.method === method) ?? endpoints.find((it) => it.method === "ANY");
    const path = endpoint?.path.replaceAll(/\/\{\w+\?\}/g, "");
    return path === undefined ? [] : [{ kind: "request", method: text(method), url: withHoles(path || "/") }];
  });
  return requests.length > 0 ? requests : [notFound(call)];
}

function notFound({ name }: Call): Effect {
  return { kind: "unknown", open: false, gap: { kind: "request", name: name || "form", reason: "action_not_found" } };
}

function actionsFor({ holder }: Call, target: Target, code: Code): Action[] {
  const view = viewAround(holder) ?? holder;
  const context = contextOfView(view);
  const returning = actionsReturning(view, code);
  // Other actions may answer with the view too, but its namesake is the one whose address the browser has.
  const namesakes = returning.filter(({ name }) => isSameName(`${name}.cshtml`, view.name));
  const showing = namesakes.length > 0 ? namesakes : returning;
  const fits = (given: Value, ambient: readonly string[], name: string): boolean => {
    const isGiven = given.some((atom) => atom.kind !== "text" || atom.template.length > 0);
    return (isGiven ? stringsOf(given) : ambient).some((it) => isSameName(it, name));
  };
  const names = showing.length > 0 ? showing.map(({ name }) => name) : [view.name.replace(/\.cshtml$/i, "")];
  const controllers = showing.length > 0 ? showing.map(({ controller }) => controller) : [context.controller];
  const named = actionsOf(code).filter(
    ({ name, controller, type, framework }) =>
      framework !== "web_api" &&
      fits(target.action, names, name) &&
      fits(target.controller, controllers, controller) &&
      code.projects.runTogether(type.file.project, holder.file.project),
  );
  const [wanted = context.area] = stringsOf(target.area);
  const inArea = named.filter(({ area }) => isSameName(area, wanted));
  return inArea.length > 0 ? inArea : named.filter(({ area }) => area === "");
}
