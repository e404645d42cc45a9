import type { Expr, Property } from "../../../../../schemas/expression.ts";
import { type Code, type CodeSymbol, isClass, type Registration } from "../../plugin.ts";
import { expressionsIn } from "./expressions-in.ts";

interface Provider {
  readonly token: CodeSymbol;
  readonly options: readonly Property[];
}

/** Providers are plain objects that may stand anywhere: in a decorator, a constant or a function's result. */
export function* angularProviders(code: Code): Iterable<Registration> {
  const files = new Set(
    code.symbols.files.filter(
      ({ isDotnet, isTest, source, project }) =>
        !isDotnet &&
        !isTest &&
        /\buse(Class|Existing|Factory|Value)\b|InjectionToken/.test(source.text) &&
        (project.packages.includes("@angular/core") || source.text.includes("@angular/")),
    ),
  );
  const providers = code.symbols.all.filter(({ file }) => files.has(file)).flatMap((it) => providersIn(it, code));

  function classesBehind({ options }: Provider, seen: readonly CodeSymbol[]): CodeSymbol[] {
    return options.flatMap(({ name, value }) => {
      if (name === "useClass") return namedBy(value, code).filter(isClass);
      if (name === "useFactory" || name === "factory" || name === "useValue") return madeBy(value, code);
      if (name !== "useExisting") return [];
      return namedBy(value, code).flatMap((token) => {
        const others = seen.includes(token) ? [] : providers.filter((it) => it.token === token);
        return others.length > 0 ? others.flatMap((it) => classesBehind(it, [...seen, token])) : [token];
      });
    });
  }

  for (const provider of providers) {
    const service = serviceOf(provider.token, code);
    if (service) for (const implementation of classesBehind(provider, [])) yield { service, implementation };
  }
}

function providersIn(symbol: CodeSymbol, code: Code): Provider[] {
  const decorated = (symbol.attributes ?? []).flatMap(({ args }) => args);
  const objects = [symbol.value, symbol.body, ...decorated]
    .flatMap((root) => expressionsIn(root))
    .filter((expr) => expr.kind === "object");
  // `@Injectable({ useClass })` and `new InjectionToken(name, { factory })` provide themselves.
  const own = [
    ...(symbol.attributes ?? []).flatMap(({ type, args }) => (type.name === "Injectable" ? args : [])),
    ...(symbol.value?.kind === "new" && symbol.value.type.name === "InjectionToken" ? symbol.value.args : []),
  ];
  return objects.flatMap((object) => {
    const provided = object.properties.find(({ name }) => name === "provide")?.value;
    const tokens = own.includes(object) ? [symbol] : namedBy(provided, code);
    return tokens.map((token) => ({ token, options: object.properties }));
  });
}

/** An `InjectionToken<T>` stands for `T`. */
function serviceOf(token: CodeSymbol, code: Code): CodeSymbol | undefined {
  if (isClass(token)) return token;
  const types = [token.value?.kind === "new" ? token.value.type : undefined, token.type];
  return code.symbols.get(types.find((it) => it?.name.endsWith("InjectionToken") && it.args)?.args?.[0]?.symbol);
}

/** Through conditions and `forwardRef`. */
function namedBy(expr: Expr | undefined, code: Code): CodeSymbol[] {
  if (expr?.kind === "if") return [expr.whenTrue, expr.whenFalse].flatMap((it) => namedBy(it, code));
  return expressionsIn(expr, ({ kind }) => kind === "name").flatMap(
    (it) => (it.kind === "name" && code.symbols.get(it.target)) || [],
  );
}

/** What a factory creates or injects. Dispatch ignores those that are not of the service's type. */
function madeBy(factory: Expr, code: Code): CodeSymbol[] {
  const declared = factory.kind === "name" ? code.symbols.get(factory.target) : undefined;
  return expressionsIn(declared?.body ?? declared?.value ?? factory).flatMap((expr) => {
    if (expr.kind === "new") return code.symbols.get(expr.type.symbol) ?? [];
    const injects = expr.kind === "call" && expr.callee.kind === "name" && expr.callee.name === "inject";
    return injects ? namedBy(expr.args[0], code) : [];
  });
}
