// React Router's `<Route>` tags, and the estate's own tags that stand for one.
import type { Expr } from "../../../../../schemas/expression.ts";
import { type Call, type Code, type CodeSymbol, declaringType, evaluate, scopesOf, stringsOf } from "../../plugin.ts";
import { option, type Route, routesIn, writtenOptions } from "./route.ts";

export function isFromRouter({ library }: { readonly library?: string | undefined }): boolean {
  return library?.startsWith("react-router") === true;
}

/** Each tag with the routes that it makes: itself, or the items of the list that it is mapped over. */
export function routeTags(code: Code): Map<Expr, { tag: Call; routes: Route[] }> {
  const subclasses = code.classes.filter(({ bases }) => bases?.some((it) => it.name === "Route" && isFromRouter(it)));
  const pending = [
    ...code.calls("Route", "IndexRoute").filter(isFromRouter),
    ...subclasses.flatMap((it) => tagsOf(it, code)),
  ];
  const found = new Map<Expr, { tag: Call; routes: Route[] }>();
  const seen = new Set<Expr>();
  for (const tag of pending) {
    if (tag.expr.kind !== "element" || seen.has(tag.expr)) continue;
    seen.add(tag.expr);
    const own: Route = { atom: { kind: "element", call: tag }, call: tag };
    const isForwarded = forwardsPath(own);
    const listed = isForwarded ? mappedOver(tag) : [];
    const uses = isForwarded && listed.length === 0 ? tagsOf(declaringType(tag.holder) ?? tag.holder, code) : [];
    const routeUses = uses.filter(({ expr }) => expr.kind === "element" && expr.attributes.some(mayGivePath));
    if (routeUses.length > 0) pending.push(...routeUses);
    else found.set(tag.expr, { tag, routes: listed.length > 0 ? listed : [own] });
  }
  return found;
}

function mayGivePath({ name }: { readonly name?: string }): boolean {
  return name === undefined || name === "path";
}

function forwardsPath(route: Route): boolean {
  const path = writtenOptions(route).findLast(mayGivePath);
  if (path?.name === undefined) return path !== undefined && stringsOf(option(route, "path")).length === 0;
  const { value } = path;
  const isPassed = value.kind === "local" || (value.kind === "name" && value.on?.kind === "local");
  return isPassed || stringsOf(option(route, "path")).length === 0;
}

function mappedOver(tag: Call): Route[] {
  const { env } = tag;
  const scope = scopesOf(env.point.scope).find((it) => it.kind === "lambda");
  const callee = scope?.passedTo?.callee;
  if (callee?.kind !== "name" || callee.name !== "map") return [];
  const items = routesIn(evaluate(callee.on, env), tag);
  return items.filter((item) => item.atom.kind === "object" && option(item, "path").length > 0);
}

/** Also through a variable that wraps the component, as `connect` does. */
function tagsOf(component: CodeSymbol, code: Code): Call[] {
  const wrappers = code.reads(component).flatMap(({ holder }) => (holder.kind === "variable" ? [holder] : []));
  const symbols = [component, ...wrappers];
  const names = new Set([...symbols.map(({ name }) => name), "default"]);
  return code.calls(...names).filter(({ target }) => target && symbols.includes(target));
}
