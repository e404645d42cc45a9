import {
  type Call,
  type Code,
  type CodeSymbol,
  type Fact,
  groupBy,
  memoize,
  type Plugin,
  stringsOf,
} from "../../../plugin.ts";
import { type Action, actionsOf } from "../routes/actions.ts";
import { endpointsOf } from "../routes/endpoints-of.ts";
import { findView, viewsOf } from "./views.ts";

interface Returned {
  readonly action: Action;
  readonly call: Call;
  readonly view: CodeSymbol;
}

/** Each `View(...)` and `PartialView(...)` of each action, with the views that it can mean. */
const resultsOf = memoize((code: Code) => {
  const calls = viewsOf(code).length > 0 ? code.calls("View", "PartialView").filter(({ target }) => !target) : [];
  const byHolder = groupBy(calls, ({ holder }) => holder);
  return (calls.length > 0 ? actionsOf(code) : []).flatMap((action) => {
    const context = { from: action.type, area: action.area, controller: action.controller };
    return ownCode(action, code)
      .flatMap((holder) => byHolder.get(holder) ?? [])
      .map((call) => ({
        action,
        call,
        views: viewNamesOf(call, action.name).flatMap((name) => findView(name, context, code) ?? []),
      }));
  });
});

export const mvcViews: Plugin = {
  name: "mvc_views",
  *declare(code) {
    const results = resultsOf(code);
    for (const { action, call, views } of results) {
      if (views.length > 0) continue;
      const gap = { kind: "screen", name: action.method.qualifiedName, reason: "view_not_found" } as const;
      yield { kind: "gap", gap, holder: call.holder, at: call.at };
    }
    yield* screensOf(
      results.flatMap(({ action, call, views }) => views.map((view) => ({ action, call, view }))),
      code,
    );
  },
};

export function actionsReturning(view: CodeSymbol, code: Code): Action[] {
  return resultsOf(code).flatMap(({ action, call, views }) =>
    call.name === "View" && views.includes(view) ? [action] : [],
  );
}

function* screensOf(returned: readonly Returned[], code: Code): Iterable<Fact> {
  const shown = new Set<CodeSymbol>();
  const pages = returned.filter(({ call }) => call.name === "View");
  for (const [action, own] of groupBy(pages, (it) => it.action)) {
    const path = endpointsOf(action, code)?.find(({ method }) => method === "GET" || method === "ANY")?.path;
    if (path === undefined) continue;
    const { method, type } = action;
    const holder = method.owner === type ? method : type;
    const shows = [{ symbol: method, self: type }, ...own.map(({ view }) => ({ symbol: view }))];
    yield { kind: "screen", path, shows, holder, at: holder };
    for (const { view } of own) shown.add(view);
  }
  // Answering a form with another screen's view is navigation; any other view belongs to the action that returns it.
  for (const { action, call, view } of returned) {
    if (call.name === "View" && shown.has(view)) continue;
    yield { kind: "link", from: action.method, to: view, relation: "renders", place: call };
  }
}

/** The action and the methods of its controller that it calls. */
function ownCode({ method, type }: Action, code: Code): CodeSymbol[] {
  const found = new Set([method]);
  for (const holder of found) {
    for (const { expr } of code.body(holder).sites) {
      const callee = expr.kind === "call" && expr.callee.kind === "name" ? expr.callee : undefined;
      const target =
        callee?.on?.kind === "this" || callee?.on?.kind === "base" ? code.symbols.get(callee.target) : undefined;
      if (target) found.add(callee?.on?.kind === "this" ? code.hierarchy.implementation(type, target) : target);
    }
  }
  return [...found];
}

/** The first argument is the view's name if it is a string, and otherwise the model. */
export function viewNamesOf(call: Call, fallback: string): string[] {
  const first = call.arg(0, "viewName");
  const isName = first.some(
    (atom) => atom.kind === "text" || (atom.kind === "unknown" && atom.type?.name === "string"),
  );
  return isName ? stringsOf(first) : [fallback];
}
