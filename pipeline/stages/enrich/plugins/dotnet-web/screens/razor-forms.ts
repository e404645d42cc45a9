import {
  type Call,
  type Code,
  type CodeSymbol,
  type Effect,
  evaluate,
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
import { isPage, pageModelOf } from "./razor-pages.ts";
import { viewAround } from "./razor-views.ts";
import { contextOfView, folderOf, pathFrom, pathInProject, viewsOf } from "./views.ts";

/** How markup names an action; what it leaves out is taken from where the view lies. */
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
  if (expr.tag.value === "form" && has("method") && !has("action", "asp-route")) return true;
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
  const endpoints = actionsFor(call, target, code).flatMap((action) => endpointsOf(action, code) ?? []);
  const endpoint = endpoints.find((it) => it.method === method) ?? endpoints.find((it) => it.method === "ANY");
  if (!endpoint) return [notFound(call)];
  return [{ kind: "request", method: text(method), url: withHoles(endpoint.path.replaceAll(/\/\{\w+\?\}/g, "")) }];
}

function notFound({ name }: Call): Effect {
  return { kind: "unknown", open: false, gap: { kind: "request", name: name || "form", reason: "action_not_found" } };
}

function actionsFor({ holder }: Call, target: Target, code: Code): Action[] {
  const view = viewAround(holder) ?? holder;
  const context = contextOfView(view);
  const fits = (given: Value, ambient: string, name: string): boolean =>
    (given.length > 0 ? stringsOf(given) : [ambient]).some((it) => isSameName(it, name));
  const named = actionsOf(code).filter(
    ({ name, controller, type, framework }) =>
      framework !== "web_api" &&
      fits(target.action, view.name.replace(/\.cshtml$/i, ""), name) &&
      fits(target.controller, context.controller, controller) &&
      code.projects.runTogether(type.file.project, holder.file.project),
  );
  const inArea = named.filter(({ area }) => fits(target.area, context.area, area));
  return inArea.length > 0 ? inArea : named.filter(({ area }) => area === "");
}
