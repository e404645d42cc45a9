import type { Expr, FunctionExpr, TypeRef } from "../../../../schemas/expression.ts";
import type { Confidence } from "../../../../schemas/vocabulary.ts";
import type { CodeIndex } from "../code/code-index.ts";
import { type CodeFile, type CodeSymbol, isClass } from "../code/code-symbol.ts";
import { ownType, substitute, typeKey } from "../code/hierarchy.ts";
import { groupBy, memoize } from "../../../graph/multimap.ts";
import type { Registration } from "../plugin.ts";

export interface Callee {
  readonly symbol: CodeSymbol;
  /** The class of the object that it runs on. */
  readonly self?: CodeSymbol;
  /** What runs is this lambda, which `symbol` made and handed out. */
  readonly lambda?: FunctionExpr;
  /** The call of `symbol` that made it. */
  readonly madeAt?: Expr;
  readonly confidence: Confidence;
  readonly rule: string;
}

export type Dispatch = (member: CodeSymbol, receiver: TypeRef | undefined, from: CodeFile) => readonly Callee[];

/** Finds what a call on a receiver of a known static type can run: only members of that type's own subtypes. */
export function createDispatch(code: CodeIndex, registrations: readonly Registration[]): Dispatch {
  const { symbols, hierarchy, projects } = code;
  const registered = groupBy(registrations, ({ service }) => service);
  const mentioned = mentionedTypes(code);

  function classesFor(declared: CodeSymbol, receiver: TypeRef | undefined, from: CodeFile): CodeSymbol[] {
    const classes = hierarchy
      .subtypes(declared)
      .filter((type) => (isClass(type) || type.kind === "variable") && !type.isAbstract)
      .filter((type) => !type.file.isTest || (from.isTest && type.file.project === from.project))
      .filter((type) => !receiver?.args || !from.isDotnet || fitsArguments(type, receiver, code));
    const nearby = classes.filter((type) => !from.isDotnet || projects.runTogether(from.project, type.file.project));
    // With none nearby, they may be loaded as plug-ins.
    return nearby.length > 0 ? nearby : classes;
  }

  function resolve(member: CodeSymbol, declared: CodeSymbol, receiver: TypeRef | undefined, from: CodeFile): Callee[] {
    const all = classesFor(declared, receiver, from);
    const provided = (registered.get(declared) ?? [])
      .map(({ implementation }) => implementation)
      .filter((it) => all.includes(it));
    // Where a container provides the service, a class that no code names cannot be behind it.
    const classes = provided.length > 0 ? all.filter((type) => provided.includes(type) || mentioned.has(type.id)) : all;
    if (classes.length === 0) return [{ symbol: member, confidence: "exact", rule: "binder" }];
    const named = classes.filter((type) => mentioned.has(type.id));
    return classes.map((self): Callee => {
      const symbol = hierarchy.implementation(self, member);
      if (self === declared || (symbol === member && classes.length === 1))
        return { symbol, self, confidence: "exact", rule: "binder" };
      if (provided.includes(self)) return { symbol, self, confidence: "inferred", rule: "registered_implementation" };
      if (classes.length === 1 || (provided.length === 0 && named.length === 1 && named[0] === self))
        return { symbol, self, confidence: "inferred", rule: "only_implementation" };
      return { symbol, self, confidence: "possible", rule: "implementation" };
    });
  }

  // Files of one project get the same answer, tests apart.
  const viewpoints = new Map<string, CodeFile>();
  const viewpointOf = memoize((from: CodeFile): CodeFile => {
    const key = `${from.isTest} ${from.project.key}`;
    return viewpoints.get(key) ?? viewpoints.set(key, from).get(key)!;
  });
  const answersAt = memoize((_from: CodeFile) => new Map<CodeSymbol, Map<string, readonly Callee[]>>());

  return (member, receiver, from) => {
    const stated = symbols.get(receiver?.symbol);
    // A script's receiver can be an alias or a mapped type, which is no subtype of the member's owner.
    const isUsable =
      stated &&
      (stated === member.owner || hierarchy.supertypes(stated).some(({ symbol }) => symbol === member.parent));
    const declared = (isUsable ? stated : member.owner) ?? member;
    const type = isUsable ? receiver : undefined;
    const answers = answersAt(viewpointOf(from));
    let known = answers.get(member);
    if (!known) answers.set(member, (known = new Map()));
    const key = type ? typeKey(type) : "";
    let callees = known.get(key);
    if (!callees) known.set(key, (callees = resolve(member, declared, type, from)));
    return callees;
  };
}

function mentionedTypes({ symbols }: CodeIndex): Set<string> {
  const mentioned = new Set<string>();
  for (const file of symbols.files) {
    if (file.isTest) continue;
    for (const { target, from, relation } of file.bound.uses) {
      if (relation === "constructs") mentioned.add(target);
      else if (relation === "references" && !mentioned.has(target) && !from.startsWith(target)) mentioned.add(target);
    }
  }
  return mentioned;
}

function fitsArguments(type: CodeSymbol, receiver: TypeRef, code: CodeIndex): boolean {
  return code.hierarchy
    .supertypes(type)
    .some((view) => view.symbol === receiver.symbol && mayBeSame(view, receiver, code));
}

function mayBeSame(a: TypeRef, b: TypeRef, code: CodeIndex): boolean {
  if (a.parameter || b.parameter || [a.name, b.name].some((name) => name === "" || name === "?")) return true;
  if ((a.symbol ?? a.name.toLowerCase()) !== (b.symbol ?? b.name.toLowerCase()))
    return isVariantOf(a, b, code) || isVariantOf(b, a, code);
  return (a.args ?? []).every((arg, index) => !b.args?.[index] || mayBeSame(arg, b.args[index], code));
}

/** The facts do not say which type parameters are `in` or `out`, so a subtype may always stand in. */
function isVariantOf(a: TypeRef, b: TypeRef, { symbols, hierarchy }: CodeIndex): boolean {
  const type = symbols.get(a.symbol);
  return (
    type !== undefined && b.symbol !== undefined && hierarchy.supertypes(type).some(({ symbol }) => symbol === b.symbol)
  );
}

/** A type written in the type parameters of `declaring`, as the subclass `self` sees it. */
export function seenFrom(type: TypeRef, declaring: CodeSymbol, self: CodeSymbol, { hierarchy }: CodeIndex): TypeRef {
  const view = hierarchy.supertypes(self).find(({ symbol }) => symbol === declaring.id) ?? ownType(declaring);
  return substitute(type, (name) => view.args?.[declaring.typeParameters?.indexOf(name) ?? -1]);
}
