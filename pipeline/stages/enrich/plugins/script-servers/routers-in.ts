import type { Expr } from "../../../../../schemas/expression.ts";
import { type Atom, type Call, type Code, type CodeSymbol, libraryOf, type Value } from "../../plugin.ts";
import { joinPaths } from "../common/route-paths.ts";
import { exportedBy } from "./handlers-in.ts";
import { pathsIn } from "./route-facts.ts";

/** What tells one library of mountable routers from another. */
export interface RouterLibrary {
  readonly packages: RegExp;
  /** What is called or created to make a router. */
  readonly makers: readonly string[];
  /** The types of a router, for one that is passed in from where we cannot see. */
  readonly types: readonly string[];
  readonly mounts: readonly string[];
  /** The method that gives the same router under a longer path. */
  readonly narrows: string;
  /** Other methods that return their router. */
  readonly chains: readonly string[];
}

export interface Router {
  /** Where it is made, then the calls that led there, so that the routers of one factory stay apart. */
  readonly origin: readonly Expr[];
  /** The class of the object that made it. */
  readonly owner?: CodeSymbol;
  readonly base: string;
  /** It came from `narrows`, so a verb needs no path of its own. */
  readonly isNarrowed?: true;
}

export function routersIn(value: Value, library: RouterLibrary, code: Code): Router[] {
  return exportedBy(value, code).flatMap((atom) => routersOf(atom, library, code));
}

function routersOf(atom: Atom, library: RouterLibrary, code: Code): Router[] {
  if (atom.kind === "instance") {
    const isRouter = code.hierarchy.supertypes(atom.symbol).some((type) => library.packages.test(type.library ?? ""));
    return isRouter && atom.creation ? [madeBy(atom.creation)] : [];
  }
  if (atom.kind !== "library" || !atom.call) return [];
  const { name, call } = atom;
  if (library.makers.includes(name))
    return libraryOf([atom]).some((it) => library.packages.test(it)) ? [madeBy(call)] : [];
  const isChained = library.chains.includes(name) || library.mounts.includes(name);
  if (!isChained && name !== library.narrows) return [];
  const routers = routersIn(atom.on?.() ?? [], library, code);
  if (isChained) return routers;
  return pathsIn(call.arg(0)).flatMap((path) =>
    routers.map((router): Router => ({ ...router, base: joinPaths(router.base, path), isNarrowed: true })),
  );
}

function madeBy(creation: Call): Router {
  const origin: Expr[] = [];
  for (let call: Call | undefined = creation; call; call = call.env.frame.call) origin.push(call.expr);
  const owner = creation.env.frame.self().find((atom) => atom.kind === "instance")?.symbol;
  return { origin, owner, base: "" };
}

/** One may have been seen from further up than the other. */
export function isSameRouter(a: Router, b: Router, code: Code): boolean {
  if (!a.origin.every((expr, index) => (b.origin[index] ?? expr) === expr)) return false;
  if (!a.owner || !b.owner) return true;
  return code.hierarchy.lineage(a.owner).includes(b.owner) || code.hierarchy.lineage(b.owner).includes(a.owner);
}
