import type { Expr } from "../../../../../schemas/expression.ts";
import { type Call, type Code, type CodeSymbol, type Plugin, type Registration, stringsOf } from "../../plugin.ts";
import { callFinder } from "./call-finder.ts";
import { expressionParents } from "./expression-parents.ts";
import { libraryCalls, receiverOf } from "./static-types.ts";

const SOURCES = new Set([
  "RegisterType",
  "RegisterGeneric",
  "Register",
  "RegisterInstance",
  "RegisterAssemblyTypes",
  "AddClasses",
]);

/** Scrutor's and Autofac's chains, which choose classes and then say what they serve as. */
export const containerScans: Plugin = {
  name: "container_scans",
  registrations(code) {
    const callAt = callFinder(code);
    const ends = libraryCalls(code, "As", "AsImplementedInterfaces", "AsMatchingInterface", "AsClosedTypesOf");
    const scanned = ends.flatMap((end) => {
      const chain: Call[] = [];
      for (let expr = receiverOf(end.expr); expr && !SOURCES.has(chain.at(-1)?.name ?? ""); expr = receiverOf(expr)) {
        const call = callAt(expr);
        if (call) chain.push(call);
      }
      return chosen(chain, callAt, code).flatMap((type) => servedBy(type, end, code));
    });
    // Unity and Simple Injector name the service first, and Autofac a decorator.
    const paired = libraryCalls(code, "RegisterType", "Register", "RegisterDecorator").flatMap((call) => {
      const types = call.typeArgs.map(({ symbol }) => code.symbols.get(symbol));
      const [service, implementation] = call.name === "RegisterDecorator" ? types.toReversed() : types;
      return service && implementation ? [{ service, implementation }] : [];
    });
    return [...scanned, ...paired];
  },
};

function typesNamedBy(call: Call, code: Code): CodeSymbol[] {
  const given = call.arg(0).flatMap((atom) => (atom.kind === "type" ? [atom.type] : []));
  return [...call.typeArgs, ...given].flatMap(({ symbol }) => code.symbols.get(symbol) ?? []);
}

function chosen(chain: readonly Call[], callAt: (expr: Expr) => Call | undefined, code: Code): CodeSymbol[] {
  const source = chain.at(-1);
  if (!source || !SOURCES.has(source.name)) return [];
  if (source.name !== "AddClasses" && source.name !== "RegisterAssemblyTypes") {
    const made = [...source.arg(0), ...code.resultOf(source.arg(0))];
    return [...typesNamedBy(source, code), ...made.flatMap((atom) => (atom.kind === "instance" ? [atom.symbol] : []))];
  }
  const within = (body: Expr): Expr[] => [...expressionParents({ ...source.holder, value: undefined, body }).keys()];
  const lambdas = chain.flatMap(({ expr }) =>
    "args" in expr ? expr.args.filter(({ kind }) => kind === "function") : [],
  );
  const filters = [
    ...chain,
    ...lambdas.flatMap(within).flatMap((expr) => (expr.kind === "call" ? (callAt(expr) ?? []) : [])),
  ];
  const tests = filters.map((filter) => testOf(filter, code));
  // A filter that we cannot follow could leave any class out.
  if (tests.includes(undefined)) return [];
  const projects = scannedProjects(source, within, code);
  return code.classes.filter(
    (type) => !type.isAbstract && projects.has(type.file.project) && tests.every((test) => test?.(type)),
  );
}

function testOf(filter: Call, code: Code): ((type: CodeSymbol) => boolean) | undefined {
  if (
    SOURCES.has(filter.name) ||
    filter.name === "Where" ||
    (filter.name.startsWith("As") && !filter.name.startsWith("Assignable"))
  )
    return () => true;
  const [word] = stringsOf(filter.arg(0));
  if (filter.name === "EndsWith" && word !== undefined) return ({ name }) => name.endsWith(word);
  const [base] = filter.name === "AssignableTo" ? typesNamedBy(filter, code) : [];
  return base && ((type) => code.hierarchy.subtypes(base).includes(type));
}

/** The projects of the types that the chain names its assemblies by, or else all that its own project sees. */
function scannedProjects(
  source: Call,
  within: (body: Expr) => Expr[],
  code: Code,
): ReadonlySet<CodeSymbol["file"]["project"]> {
  const scope = source.name === "AddClasses" ? receiverOf(source.expr) : source.expr;
  const markers = (scope ? within(scope) : []).flatMap((expr) => {
    if (expr.kind === "name" && expr.name.startsWith("FromAssembl")) return expr.typeArgs ?? [];
    return expr.kind === "type" ? [expr.type] : [];
  });
  const projects = markers.flatMap(({ symbol }) => code.symbols.get(symbol)?.file.project ?? []);
  return projects.length > 0 ? new Set(projects) : code.projects.closure(source.holder.file.project);
}

function servedBy(implementation: CodeSymbol, end: Call, code: Code): Registration[] {
  const bases = code.hierarchy.supertypes(implementation).flatMap(({ symbol }) => code.symbols.get(symbol) ?? []);
  const named = typesNamedBy(end, code);
  const services = bases.filter((base) => {
    if (end.name === "AsMatchingInterface") return base.name === `I${implementation.name}`;
    return end.name === "AsImplementedInterfaces" ? base.kind === "interface" : named.includes(base);
  });
  return services.map((service) => ({ service, implementation }));
}
