// Which of TypeORM's objects a value is, and for which entity.
import type { Expr, TypeRef } from "../../../../../schemas/expression.ts";
import {
  alteredCall,
  type Atom,
  type Call,
  type Code,
  type CodeSymbol,
  itemsOf,
  libraryOf,
  stringsOf,
  symbolsIn,
  type Value,
} from "../../plugin.ts";
import type { SqlName } from "../../../../../schemas/sql-facts.ts";
import { typeormDecorators } from "./typeorm-entities.ts";
import { receiverOf } from "./uses-library.ts";

export interface Mapping {
  readonly code: Code;
  readonly tables: ReadonlyMap<CodeSymbol, SqlName>;
}

export interface Receiver {
  /** A `manager` or data source is told the entity by each call. A `package` repository is another library's. */
  readonly kind: "repository" | "package" | "manager" | "builder";
  readonly entities: readonly CodeSymbol[];
  /** A caller or subclass could still say which entity. */
  readonly isOpen?: boolean;
}

const MANAGER = /^(EntityManager|DataSource|Connection|QueryRunner|getManager|getConnection|createConnection)$/;
const REPOSITORY = /^(Tree|Mongo|Abstract)?Repository$/;
const TO_MANAGER = /^(manager|connection|dataSource|queryRunner|createQueryRunner|createEntityManager|initialize)$/;

export function receiversOf(call: Call, mapping: Mapping): Receiver[] {
  const stated = ofType(call.receiverType, mapping);
  if (stated.some(({ entities }) => entities.length > 0)) return stated;
  const found = receiversIn(call.receiver(), mapping);
  if (found.length > 0) return found;
  return stated.length > 0 ? stated : ofChain(receiverOf(call.expr), call, mapping);
}

/** The entities that a value names, or is an object of. */
export function entitiesIn(value: Value, { code, tables }: Mapping): CodeSymbol[] {
  const atoms = itemsOf(value);
  const types = atoms.flatMap((it) => (it.kind === "unknown" && it.type ? [it.type, ...(it.type.args ?? [])] : []));
  const names = stringsOf(atoms);
  const named =
    names.length > 0 ? [...tables].filter(([it, { name }]) => names.includes(it.name) || names.includes(name)) : [];
  return [
    ...symbolsIn(atoms),
    ...types.flatMap((it) => code.symbols.get(it.symbol) ?? []),
    ...named.map(([it]) => it),
  ].filter((it) => tables.has(it));
}

function receiversIn(value: Value, mapping: Mapping): Receiver[] {
  return value.flatMap((atom) => ofAtom(atom, mapping));
}

function ofAtom(atom: Atom, mapping: Mapping): Receiver[] {
  if (atom.kind === "symbol" || atom.kind === "instance") {
    const args = atom.kind === "instance" ? atom.typeArgs : undefined;
    return ofType({ name: atom.symbol.name, symbol: atom.symbol.id, args }, mapping);
  }
  if (atom.kind === "unknown") return ofType(atom.type, mapping);
  if (atom.kind !== "library") return [];
  const stated = ofType(atom.type, mapping);
  if (stated.length > 0) return stated;
  const before = (): Receiver[] => {
    const found = receiversIn(atom.on?.() ?? [], mapping);
    return found.length > 0 ? found : ofType(atom.onType, mapping);
  };
  const isImported = !atom.on && libraryOf([atom]).includes("typeorm");
  if (isImported && MANAGER.test(atom.name)) return [{ kind: "manager", entities: [] }];
  return afterStep(
    atom.name,
    () => atom.call?.arg(0) ?? [],
    isImported ? () => [{ kind: "manager", entities: [] }] : before,
    mapping,
  );
}

/** A chain that starts at a parameter has no value of its own, but its steps are written out. */
function ofChain(expr: Expr | undefined, call: Call, mapping: Mapping): Receiver[] {
  const step = expr?.kind === "call" ? expr.callee : expr;
  const { machine } = call.env.frame;
  if (expr?.kind === "local" && !expr.type) {
    const { writes, lambdaParameters } = mapping.code.body(call.holder);
    const callee = lambdaParameters.get(expr.slot)?.scope.passedTo?.callee;
    if (callee?.kind === "name" && callee.name === "transaction")
      return ofChain(callee.on, call, mapping).map(() => ({ kind: "manager", entities: [] }));
    const first = writes.get(expr.slot)?.[0];
    return first && first.order < call.env.point.order && first.value.kind === "call"
      ? ofChain(first.value, alteredCall(call, { env: { ...call.env, point: first } }), mapping)
      : [];
  }
  const stated = expr && "type" in expr ? ofType(expr.type, mapping) : [];
  if (stated.length > 0 || !expr) return stated;
  if (step?.kind !== "name" || !step.on || step.target) return receiversIn(machine.evaluate(expr, call.env), mapping);
  const first = (): Value => (expr.kind === "call" && expr.args[0] ? machine.evaluate(expr.args[0], call.env) : []);
  return afterStep(step.name, first, () => ofChain(step.on, call, mapping), mapping);
}

function afterStep(name: string, argument: () => Value, before: () => Receiver[], mapping: Mapping): Receiver[] {
  if (/^get(Tree|Mongo)?Repository$/.test(name)) {
    const entities = entitiesIn(argument(), mapping);
    const isOpen = argument().some((it) => it.kind === "unknown" && it.open);
    return entities.length > 0 || before().length > 0 ? [{ kind: "repository", entities, isOpen }] : [];
  }
  if (name === "getCustomRepository" || name === "withRepository") return receiversIn(argument(), mapping);
  return before().flatMap((from): Receiver[] => {
    if (name === "extend" || name === "repository") return [from];
    if (TO_MANAGER.test(name)) return [{ kind: "manager", entities: [] }];
    if (name !== "createQueryBuilder" && (from.kind !== "builder" || /^(get[A-Z]|execute|stream)/.test(name)))
      return [];
    const names = /^(from|into|update)$/.test(name) || from.kind === "manager";
    const entities = names ? entitiesIn(argument(), mapping) : [];
    return [{ ...from, kind: "builder", entities: entities.length > 0 ? entities : from.entities }];
  });
}

function ofType(type: TypeRef | undefined, mapping: Mapping): Receiver[] {
  if (!type) return [];
  const { code, tables } = mapping;
  const own = code.symbols.get(type.symbol);
  if (own) {
    if (code.derivesFrom(own, "BaseEntity") && tables.has(own)) return [{ kind: "repository", entities: [own] }];
    const stated = typeormDecorators(code, own, "EntityRepository").flatMap((call) => entitiesIn(call.arg(0), mapping));
    if (stated.length > 0) return [{ kind: "repository", entities: stated }];
    const given = (arg: TypeRef): TypeRef =>
      (arg.parameter && type.args?.[own.typeParameters?.indexOf(arg.name) ?? -1]) || arg;
    const bases = code.hierarchy.supertypes(own).filter(({ library }) => library);
    return bases.flatMap((base) => ofType({ ...base, args: base.args?.map(given) }, mapping));
  }
  const [argument] = type.args ?? [];
  const entities = [code.symbols.get(argument?.symbol) ?? []].flat().filter((it) => tables.has(it));
  const isOpen = argument?.parameter;
  if (!type.library?.match(/^typeorm(\/|$)/))
    return type.library && entities.length > 0 && /Repo|Crud|Dao/.test(type.name)
      ? [{ kind: "package", entities }]
      : [];
  if (MANAGER.test(type.name)) return [{ kind: "manager", entities: [] }];
  if (type.name.endsWith("QueryBuilder")) return [{ kind: "builder", entities, isOpen }];
  return REPOSITORY.test(type.name) ? [{ kind: "repository", entities, isOpen }] : [];
}
