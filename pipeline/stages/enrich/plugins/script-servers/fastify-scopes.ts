// A Fastify plug-in is a function whose first parameter is the server, under the prefix that it was registered with.
import type { Expr, FunctionExpr, LocalExpr } from "../../../../../schemas/expression.ts";
import {
  type Call,
  type Code,
  type CodeSymbol,
  evaluate,
  groupBy,
  libraryOf,
  partsOf,
  property,
  stringsOf,
  type Value,
} from "../../plugin.ts";
import { joinPaths } from "../common/route-paths.ts";
import { exportedBy } from "./handlers-in.ts";
import { pathsIn, VERBS } from "./route-facts.ts";
import { isLibraryMethod, receiverOf } from "./uses-library.ts";

type Env = Call["env"];
type Body = CodeSymbol | FunctionExpr;

interface Loading {
  readonly plugin: Body;
  readonly call: Call;
  readonly prefix: string;
}

const CHAINS = new Set([...VERBS, "route", "register", "withTypeProvider", "addHook", "decorate", "after"]);
const MAX_DEPTH = 24;

/** Gives the prefixes of the server that a call is made on: none if it is no Fastify server, and undefined if no code registers it. */
export function fastifyScopes(code: Code): (call: Call) => (string | undefined)[] {
  const loadings = groupBy(
    code
      .calls("register")
      .filter(isLibraryMethod)
      .flatMap((call) => loadingsOf(call, code)),
    ({ plugin }) => plugin,
  );

  function prefixesOf(expr: Expr | undefined, env: Env, depth: number): (string | undefined)[] {
    if (!expr || depth > MAX_DEPTH) return [];
    if (expr.kind === "call" && expr.callee.kind === "name" && expr.callee.on && CHAINS.has(expr.callee.name))
      return prefixesOf(expr.callee.on, env, depth + 1);
    const handed = expr.kind === "local" ? ofLocal(expr, env, depth + 1) : [];
    if (handed.length > 0) return [...new Set(handed)];
    if (isServer(evaluate(expr, env))) return [""];
    return "type" in expr && expr.type?.name === "FastifyInstance" ? [undefined] : [];
  }

  function ofLocal({ slot }: LocalExpr, env: Env, depth: number): (string | undefined)[] {
    for (let holder: CodeSymbol | undefined = env.point.holder; holder; holder = holder.owner) {
      const { lambdaParameters, writes } = code.body(holder);
      const ofLambda = lambdaParameters.get(slot);
      if (ofLambda) return ofLambda.index === 0 ? ofPlugin(ofLambda.scope.lambda, depth) : [];
      const index = holder.parameters?.findIndex((it) => it.slot === slot) ?? -1;
      if (index >= 0) return [...(index === 0 ? ofPlugin(holder, depth) : []), ...ofCallers(holder, index, depth)];
      const written = writes.get(slot)?.find((it) => it.property === undefined);
      if (written) return prefixesOf(written.value, env, depth);
    }
    return [];
  }

  function ofPlugin(plugin: Body, depth: number): (string | undefined)[] {
    return (loadings.get(plugin) ?? []).flatMap(({ call, prefix }) =>
      prefixesOf(receiverOf(call.expr), call.env, depth).map((above) => joinPaths(above ?? "", prefix)),
    );
  }

  function ofCallers(callee: CodeSymbol, index: number, depth: number): (string | undefined)[] {
    return code
      .calls(callee.name, "*")
      .filter(({ target }) => target === callee || target?.exports?.["default"] === callee.id)
      .flatMap(({ expr, env }) => (expr.kind === "call" ? prefixesOf(expr.args[index], env, depth + 4) : []));
  }

  return (call) => prefixesOf(receiverOf(call.expr), call.env, 0);
}

function isServer(value: Value): boolean {
  return value.some((atom) => {
    if (atom.kind !== "library" || !atom.call) return false;
    if (CHAINS.has(atom.name)) return isServer(atom.on?.() ?? []);
    return /^(default|\*|[fF]astify)$/.test(atom.name) && libraryOf([atom]).includes("fastify");
  });
}

function loadingsOf(call: Call, code: Code): Loading[] {
  if (libraryOf(call.arg(0)).some((it) => /^(@fastify\/|fastify-)autoload$/.test(it))) return autoloaded(call, code);
  const prefixes = pathsIn(property(call.arg(1), "prefix", call));
  return (prefixes.length > 0 ? prefixes : [""]).flatMap((prefix) => loaded(call.arg(0), prefix, call, code));
}

function loaded(value: Value, prefix: string, call: Call, code: Code): Loading[] {
  return exportedBy(value, code).flatMap((atom): Loading[] => {
    if (atom.kind === "symbol") return [{ plugin: atom.symbol, call, prefix }];
    if (atom.kind === "lambda") return [{ plugin: atom.expr, call, prefix }];
    // What `fastify-plugin` wraps shares its parent's scope, and so ignores a prefix.
    const isShared = atom.kind === "library" && libraryOf([atom]).includes("fastify-plugin");
    return isShared ? loaded(atom.call?.arg(0) ?? [], "", call, code) : [];
  });
}

/** Every module under `dir`, with its folders as prefix. An index file stands for its folder. */
function autoloaded(call: Call, code: Code): Loading[] {
  const [options] = call.arg(1);
  if (options?.kind !== "object" || options.expr.kind !== "object") return [];
  const folder = call.holder.file.source.key.split("/").slice(0, -1);
  const steps = literalsIn(options.expr.properties.find(({ name }) => name === "dir")?.value).flatMap((it) =>
    it.split("/"),
  );
  if (steps.length === 0) return [];
  for (const step of steps) {
    if (step === "..") folder.pop();
    else if (step && step !== ".") folder.push(step);
  }
  const root = `${folder.join("/")}/`;
  const is = (name: string, value: boolean): boolean =>
    options.get(name).some((it) => it.kind === "constant" && it.value === value);
  const [above = ""] = pathsIn(property(options.get("options"), "prefix", call));
  const keys = code.symbols.files.filter(({ source }) => source.key.startsWith(root));
  const indexed = new Set(keys.flatMap(({ source }) => /^(.*\/)index\.\w+$/.exec(source.key)?.[1] ?? []));
  return keys.flatMap(({ source: { key }, bound }) => {
    const module = code.symbols.get(bound.declarations[0]?.id);
    if (!module || (indexed.has(key.replace(/[^/]*$/, "")) && !/\/index\.\w+$/.test(key))) return [];
    const folders = is("dirNameRoutePrefix", false) ? [] : key.slice(root.length).split("/").slice(0, -1);
    const named = folders.map((it) => (is("routeParams", true) ? it.replace(/^_/, ":") : it));
    const stated = code.symbols.get(module.exports?.["autoPrefix"]);
    const own = stated ? stringsOf(code.valueOf(stated)) : [];
    const prefix = joinPaths(above, ...(own.length > 0 ? [...named.slice(0, -1), ...own] : named));
    return loaded(code.valueOf(module), prefix, call, code);
  });
}

function literalsIn(expr: Expr | undefined): string[] {
  if (expr?.kind === "literal") return typeof expr.value === "string" ? [expr.value] : [];
  return expr ? (expr.kind === "call" ? expr.args : partsOf(expr)).flatMap(literalsIn) : [];
}
