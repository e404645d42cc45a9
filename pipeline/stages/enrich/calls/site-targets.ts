import type { NameExpr } from "../../../../schemas/expression.ts";
import type { Site } from "../code/body.ts";
import { type CodeSymbol, declaringType, isCallable, isClass } from "../code/code-symbol.ts";
import { hasParameter } from "../code/hierarchy.ts";
import type { Machine } from "../values/value.ts";
import { viewCall } from "../values/view-call.ts";
import { type Callee, type Dispatch, seenFrom } from "./dispatch.ts";
import { servesOneType, waitsForTypeArgument } from "./generic-dispatch.ts";

export type SiteTargets = (site: Site, self: CodeSymbol | undefined) => readonly Callee[];

/** Whether what a site runs depends on the class of the object that its code runs on. */
export function dependsOnSelf({ name }: Site): boolean {
  const on = name?.on?.kind;
  return on === "this" || on === "base" || hasParameter(name?.onType);
}

export function isInstanceMember({ owner, isStatic }: CodeSymbol): boolean {
  return (
    owner !== undefined && !isStatic && (isClass(owner) || owner.kind === "interface" || owner.kind === "type_alias")
  );
}

/** Decides what code of the estate runs at a site. */
export function createSiteTargets(machine: Machine, dispatch: Dispatch): SiteTargets {
  const { code } = machine;
  const { symbols, hierarchy } = code;
  const overridden = new Set(
    symbols.all
      .filter((it) => it.overrides)
      .flatMap((it) => it.overrides?.map(({ contract }) => symbols.get(contract))),
  );
  const functionNames = new Set(
    symbols.all.filter((it) => !it.file.isDotnet && isCallable(it)).map(({ name }) => name),
  );

  function bound(target: CodeSymbol, name: NameExpr, site: Site, self: CodeSymbol | undefined): readonly Callee[] {
    if (!name.on || !isInstanceMember(target)) return [direct(target)];
    const own = self ?? (isInstanceMember(site.holder) ? site.holder.owner : undefined);
    if (name.on.kind === "base") return [direct(target, own)];
    if (name.on.kind === "this" && own) return [direct(hierarchy.implementation(own, target), own)];
    const declaring = declaringType(site.holder);
    const receiver = name.onType && self && declaring ? seenFrom(name.onType, declaring, self, code) : name.onType;
    const callees = dispatch(target, receiver, site.holder.file);
    if (!waitsForTypeArgument(site)) return callees;
    const general = callees.filter((callee) => !servesOneType(callee));
    return general.length > 0 ? general : [direct(target)];
  }

  /** Scripts pass functions around in variables and objects, where no compiler binds the call to them. */
  function byValue(site: Site): Callee[] {
    if (site.holder.file.isDotnet || site.holder.file.isTest) return [];
    const call = viewCall(site.expr, { frame: machine.restingFrame(site.holder), point: site });
    const functions = call.callee().flatMap((atom): Pick<Callee, "symbol" | "lambda" | "madeAt">[] => {
      if (atom.kind === "symbol") return isCallable(atom.symbol) ? [{ symbol: atom.symbol }] : [];
      const isMade = atom.kind === "lambda" && atom.env.frame.call && atom.env.point.holder !== site.holder;
      return isMade ? [{ symbol: atom.env.point.holder, lambda: atom.expr, madeAt: atom.env.frame.call?.expr }] : [];
    });
    const confidence = new Set(functions.map(({ symbol }) => symbol)).size > 1 ? "possible" : "inferred";
    return functions.map((it) => ({ ...it, confidence, rule: "function_value" }));
  }

  function ofRead(site: Site, name: NameExpr, target: CodeSymbol, self: CodeSymbol | undefined): readonly Callee[] {
    if (target.kind === "file")
      return site.member ? [] : [symbols.get(target.exports?.default) ?? []].flat().map((it) => direct(it));
    if (isClass(target)) return !site.member && isComponent(target) ? [direct(target)] : [];
    if (isDeclarationOf(name, target) && !site.isOffered) return [];
    if (!target.body && !overridden.has(target) && !runsOnRead(target, site)) return [];
    return bound(target, name, site, self).filter(({ symbol }) => symbol.body ?? runsOnRead(symbol, site));
  }

  /** An initialiser is charged to whoever uses its value, and not to whoever only picks a member from it. */
  function runsOnRead(symbol: CodeSymbol, { member }: Site): boolean {
    if (!symbol.value || (member && (member.target !== undefined || symbol.value.kind === "object"))) return false;
    return code.body(symbol).sites.length > 0;
  }

  return (site, self) => {
    const { expr, name, target } = site;
    if (expr.kind === "new") return target ? [direct(target, symbols.get(expr.type.symbol))] : [];
    if (expr.kind === "name") return target ? ofRead(site, expr, target, self) : [];
    if (name && target) {
      // `require("./routes")(app)` calls what the module exports.
      const callees = bound(symbols.get(target.exports?.default) ?? target, name, site, self);
      return callees.some(({ symbol }) => symbol.body ?? isClass(symbol)) ? callees : [...callees, ...byValue(site)];
    }
    if (name?.candidates) {
      return name.candidates
        .flatMap((id) => symbols.get(id) ?? [])
        .flatMap((candidate) => bound(candidate, name, site, self))
        .map((callee) => ({ symbol: callee.symbol, self: callee.self, confidence: "possible", rule: "overload" }));
    }
    return name && (name.library !== undefined || name.onType?.library !== undefined || !functionNames.has(name.name))
      ? []
      : byValue(site);
  };
}

function direct(symbol: CodeSymbol, self?: CodeSymbol): Callee {
  return { symbol, self, confidence: "exact", rule: "binder" };
}

function isDeclarationOf(name: NameExpr, symbol: CodeSymbol): boolean {
  return (
    name.line === symbol.line && name.column === symbol.column && symbol.owner !== undefined && isCallable(symbol.owner)
  );
}

function isComponent(type: CodeSymbol): boolean {
  return type.kind === "component" || type.members.some(({ kind }) => kind === "template");
}
