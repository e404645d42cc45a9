import { type Atom, type Call, declaringType, itemsOf, type Plugin, stringsOf } from "../../../plugin.ts";
import { fromAspNetTemplate, joinPaths } from "../../common/route-paths.ts";

const VERBS = ["Get", "Post", "Put", "Delete", "Patch"];
const BASES = ["Endpoint", "EndpointWithoutRequest", "EndpointWithMapper", "EndpointWithMapping"];

export const fastEndpoints: Plugin = {
  name: "fastendpoints",
  *declare(code) {
    for (const call of code.calls(...VERBS)) {
      const { holder, at } = call;
      const type = holder.name === "Configure" && !call.target ? declaringType(holder) : undefined;
      if (!type || !isOnThis(call) || !code.derivesFrom(type, ...BASES)) continue;
      const prefixes = code.assignments("RoutePrefix").filter((it) => it.holder.file.project === holder.file.project);
      // Swagger's options have a `RoutePrefix` too.
      const own = prefixes.filter((it) => it.receiver().some(isEndpointOptions));
      const [prefix = ""] = own.flatMap((it) => stringsOf(it.value()));
      const handlers = code.hierarchy
        .membersOf(type)
        .flatMap((symbol) => (/^(Handle|Execute)Async$/.test(symbol.name) ? [{ symbol, self: type }] : []));
      const templates = Array.from({ length: call.argCount }, (_, index) => stringsOf(itemsOf(call.arg(index)))).flat();
      for (const template of templates) {
        const path = fromAspNetTemplate(joinPaths(prefix, template));
        yield { kind: "route", method: call.name.toUpperCase(), path, handlers, holder, at };
      }
      if (templates.length === 0)
        yield { kind: "gap", gap: { kind: "route", name: type.name, reason: "route_not_fixed" }, holder, at };
      yield { kind: "root", symbol: holder, reason: "framework" };
    }
  },
};

function isOnThis({ expr }: Call): boolean {
  return expr.kind === "call" && expr.callee.kind === "name" && (expr.callee.on?.kind ?? "this") === "this";
}

function isEndpointOptions(atom: Atom): boolean {
  return (
    (atom.kind === "library" && atom.name === "Endpoints") || (atom.kind === "unknown" && atom.label === "Endpoints")
  );
}
