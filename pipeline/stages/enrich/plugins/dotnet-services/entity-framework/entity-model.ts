import pluralize from "pluralize";
import type { TypeRef } from "../../../../../../schemas/expression.ts";
import type { SqlName } from "../../../../../../schemas/sql-facts.ts";
import { snakeCase } from "../../../../../text/snake-case.ts";
import { type Code, type CodeSymbol, groupBy, isClass, substitute } from "../../../plugin.ts";
import { elementOf, libraryBases } from "../static-types.ts";
import { tableAttribute } from "../table-attribute.ts";
import { type ModelConfiguration, only, readConfiguration } from "./model-configuration.ts";

export const CONTEXT = /DbContext$/;
export const QUERY = /^(I?DbSet|DbQuery|I(Ordered|Includable)?Queryable|I\w*SpecificationBuilder)$/;

export interface Mapping {
  readonly context: CodeSymbol;
  readonly entity: CodeSymbol;
  /** Absent where code computes it. */
  readonly table: SqlName | undefined;
  /** The set's property, or else the entity. */
  readonly declaredAt: CodeSymbol;
}

/** For each entity, its table in each context that has it. */
export type EntityModel = ReadonlyMap<CodeSymbol, readonly Mapping[]>;

const models = new WeakMap<Code, EntityModel>();

export function entityModelOf(code: Code): EntityModel {
  const model = models.get(code) ?? readEntityModel(code);
  models.set(code, model);
  return model;
}

function readEntityModel(code: Code): EntityModel {
  const all = code.classes.filter((type) => !type.isAbstract && libraryBases(type, CONTEXT, code).length > 0);
  // A subclass that only picks a provider has its base's tables.
  const contexts = all.filter(
    (type) =>
      type.members.some((member) => entityOfSet(member.type)) ||
      !code.hierarchy
        .lineage(type)
        .some((base) => base !== type && all.includes(base) && base.members.some((member) => entityOfSet(member.type))),
  );
  if (contexts.length === 0) return new Map();
  const configuration = readConfiguration(contexts, code);
  return groupBy(
    contexts.flatMap((context) => mappingsOf(context, configuration, code)),
    ({ entity }) => entity,
  );
}

export function entityOfSet(type: TypeRef | undefined): TypeRef | undefined {
  return type && !type.symbol && (type.name === "DbSet" || type.name === "IDbSet") ? type.args?.[0] : undefined;
}

/** The class that a property leads to, alone or in a collection. */
export function navigationTarget(member: CodeSymbol, code: Code): CodeSymbol | undefined {
  if (member.kind !== "property" || member.isStatic || code.attributes(member, "NotMapped").length > 0)
    return undefined;
  const target = code.symbols.get((elementOf(member.type) ?? member.type)?.symbol);
  return target && isClass(target) ? target : undefined;
}

function mappingsOf(context: CodeSymbol, configuration: ModelConfiguration, code: Code): Mapping[] {
  const sets = setsOf(context, code);
  const configured = configuration.entities.filter(({ contexts }) => contexts.includes(context));
  const identity = identityTables(context, code);
  const entities = new Set([...sets.keys(), ...identity.keys(), ...configured.map(({ entity }) => entity)]);
  for (const entity of entities) {
    for (const member of code.hierarchy.membersOf(entity)) {
      const target = member.body && !elementOf(member.type) ? undefined : navigationTarget(member, code);
      if (target && !configuration.tableless.has(target.id) && hasKey(target, code)) entities.add(target);
    }
  }
  const [schema] = configuration.callsFor(context, "HasDefaultSchema").map((call) => only(call, 0));
  const isClassic = /^\s*using\s+System\.Data\.Entity\b/m.test(context.file.source.text);
  const isPlural = !configuration
    .callsFor(context, "Remove")
    .some(({ typeArgs }) => typeArgs[0]?.name === "PluralizingTableNameConvention");
  const isSnakeCase = code
    .sitesNamed("UseSnakeCaseNamingConvention")
    .some(({ holder }) => code.projects.runTogether(holder.file.project, context.file.project));

  function tableOf(entity: CodeSymbol): SqlName | undefined {
    const stated = configured.findLast((it) => it.entity === entity && it.table)?.table ?? tableAttribute(entity, code);
    if (stated) return stated.name === undefined ? undefined : qualified(stated.name, stated.schema);
    // A hierarchy shares the table of its root.
    const base = code.hierarchy.lineage(entity).find((it) => it !== entity && entities.has(it));
    if (base) return tableOf(base);
    const name =
      identity.get(entity) ??
      (isClassic ? (isPlural ? pluralize(entity.name) : entity.name) : (sets.get(entity) ?? entity).name);
    return { schema, name: isSnakeCase && !identity.has(entity) ? snakeCase(name) : name };
  }

  function qualified(name: string, own: string | undefined): SqlName {
    const dot = isClassic && own === undefined ? name.lastIndexOf(".") : -1;
    return dot < 0 ? { schema: own ?? schema, name } : { schema: name.slice(0, dot), name: name.slice(dot + 1) };
  }

  return [...entities].map((entity) => ({
    context,
    entity,
    table: tableOf(entity),
    declaredAt: sets.get(entity) ?? entity,
  }));
}

function setsOf(context: CodeSymbol, code: Code): Map<CodeSymbol, CodeSymbol> {
  const sets = new Map<CodeSymbol, CodeSymbol>();
  for (const member of code.hierarchy.membersOf(context)) {
    const type = member.kind === "property" ? entityOfSet(member.type) : undefined;
    if (!type) continue;
    const view = code.hierarchy.supertypes(context).find(({ symbol }) => symbol === member.parent);
    const closed = substitute(type, (name) => view?.args?.[member.owner?.typeParameters?.indexOf(name) ?? -1]);
    const entity = code.symbols.get(closed.symbol);
    if (entity && !sets.has(entity)) sets.set(entity, member);
  }
  return sets;
}

const IDENTITY = /^Identity(User|Role|UserRole|UserClaim|UserLogin|UserToken|RoleClaim)$/;

function identityTables(context: CodeSymbol, code: Code): Map<CodeSymbol, string> {
  const types = libraryBases(context, /^(Identity|ApiAuthorization)DbContext$/, code).flatMap(({ args }) => args ?? []);
  return new Map(
    types
      .flatMap(({ symbol }) => code.symbols.get(symbol) ?? [])
      .flatMap((type) =>
        libraryBases(type, IDENTITY, code).map(({ name }) => [type, `${name.replace("Identity", "AspNet")}s`] as const),
      ),
  );
}

function hasKey(type: CodeSymbol, code: Code): boolean {
  if (code.attributes(type, "Owned", "ComplexType", "NotMapped").length > 0) return false;
  const keys = ["id", `${type.name.toLowerCase()}id`];
  return code.hierarchy
    .membersOf(type)
    .some((it) => keys.includes(it.name.toLowerCase()) || code.attributes(it, "Key").length > 0);
}
