import {
  type Call,
  type CodeSymbol,
  type Effect,
  isOpenValue,
  type Plugin,
  property,
  stringsOf,
} from "../../plugin.ts";
import { sqlEffects } from "./sql-effects.ts";
import { loadedBy, relatedTo, typeormDecorators, typeormEntities } from "./typeorm-entities.ts";
import { entitiesIn, type Mapping, type Receiver, receiversOf } from "./typeorm-receivers.ts";
import { isLibraryMethod, usesLibrary } from "./uses-library.ts";

const READS = `find findBy findOne findOneBy findOneById findOneOrFail findOneByOrFail findByIds findAndCount
  findAndCountBy count countBy exist exists existsBy sum average minimum maximum preload reload findTrees findRoots
  findDescendants findDescendantsTree findAncestors findAncestorsTree`.split(/\s+/);
const WRITES =
  "save insert update upsert delete remove softDelete softRemove restore recover increment decrement clear".split(" ");
const RESULTS =
  "getOne getOneOrFail getMany getManyAndCount getCount getExists getRawOne getRawMany getRawAndEntities stream".split(
    " ",
  );
const JOINS = ["left", "inner"].flatMap((side) =>
  ["", "AndSelect", "AndMapOne", "AndMapMany"].map((it) => `${side}Join${it}`),
);
const IN_PACKAGES =
  "findAll findById findMany getById getAll list create createOne createMany updateOne deleteOne add".split(" ");
const LISTENERS = ["Insert", "Update", "Remove", "SoftRemove", "Recover", "Load"].flatMap((it) => [
  `Before${it}`,
  `After${it}`,
]);

export const typeorm: Plugin = {
  name: "typeorm",
  *declare(code) {
    for (const [holder, name] of typeormEntities(code)) {
      yield { kind: "table", name, holder, at: holder };
      for (const symbol of code.hierarchy.membersOf(holder))
        if (typeormDecorators(code, symbol, ...LISTENERS).length > 0)
          yield { kind: "root", symbol, reason: "framework" };
    }
  },
  sinks(code) {
    const mapping = { code, tables: typeormEntities(code) };
    if (mapping.tables.size === 0 && !usesLibrary(code, /^typeorm$/)) return [];
    const names = new Set([...READS, ...WRITES, ...RESULTS, ...JOINS, ...IN_PACKAGES, "execute", "query"]);
    const read = (call: Call): Effect[] => receiversOf(call, mapping).flatMap((it) => effectsOf(call, it, mapping));
    return [{ at: code.calls(...names).filter(isLibraryMethod), read }];
  },
};

function effectsOf(call: Call, receiver: Receiver, mapping: Mapping): Effect[] {
  const { name } = call;
  if (receiver.kind === "builder") return builderEffects(call, receiver, mapping);
  if (name === "query" && receiver.kind !== "package") return isMigration(call, mapping) ? [] : sqlEffects(call.arg(0));
  const isKnown =
    READS.includes(name) || WRITES.includes(name) || (receiver.kind === "package" && IN_PACKAGES.includes(name));
  if (!isKnown) return [];
  const action = WRITES.includes(name) || /^(create|update|delete|add)/.test(name) ? "writes" : "reads";
  const entities = receiver.kind === "manager" ? managed(call, mapping) : receiver.entities;
  if (entities.length === 0)
    return unknownEntity(call, receiver.isOpen ?? isOpenValue([...call.arg(0), ...call.receiver()]));
  const options = [...call.arg(0), ...call.arg(1)].filter(({ kind }) => kind === "object");
  const loaded = entities.flatMap((it) => loadedBy(property(options, "relations", call), it, mapping.code));
  return [
    ...accesses(entities, action, receiver.kind !== "package", mapping),
    ...accesses(loaded, "reads", false, mapping),
  ];
}

/** `manager.save(manager.create(Pet, ...))` names the entity one call earlier. */
function managed(call: Call, mapping: Mapping): CodeSymbol[] {
  return call.arg(0).flatMap((atom) => {
    if (atom.kind !== "library" || !atom.call) return entitiesIn([atom], mapping);
    const made = atom.call;
    return receiversOf(made, mapping).flatMap((it) =>
      it.kind === "manager" ? entitiesIn(made.arg(0), mapping) : it.entities,
    );
  });
}

/** Its statements build the schema as it was then, and name tables that may be gone. */
function isMigration({ holder: { owner } }: Call, { code }: Mapping): boolean {
  return owner !== undefined && code.derivesFrom(owner, "MigrationInterface");
}

function builderEffects(call: Call, { entities, isOpen }: Receiver, mapping: Mapping): Effect[] {
  if (JOINS.includes(call.name)) {
    const joined = call.arg(call.name.includes("Map") ? 1 : 0);
    const relations = stringsOf(joined).flatMap((path) => path.split(".")[1] ?? []);
    const found = [...entitiesIn(joined, mapping), ...relations.flatMap((it) => nearest(entities, it, mapping))];
    // The builder may be run by a library, such as one that pages it.
    return [...accesses(entities, "reads", true, mapping), ...accesses(found, "reads", false, mapping)];
  }
  if (call.name !== "execute" && !RESULTS.includes(call.name)) return [];
  if (entities.length === 0) return unknownEntity(call, isOpen ?? isOpenValue(call.receiver()));
  return accesses(entities, call.name === "execute" && !isSelection(call) ? "writes" : "reads", true, mapping);
}

function isSelection({ expr }: Call): boolean {
  const steps: string[] = [];
  for (
    let on = expr.kind === "call" ? expr.callee : undefined;
    on?.kind === "name";
    on = on.on?.kind === "call" ? on.on.callee : undefined
  )
    steps.push(on.name);
  return (
    steps.some((it) => it === "select" || it === "createQueryBuilder") &&
    !steps.some((it) => WRITES.includes(it) || it === "relation")
  );
}

/** An alias may stand for any entity joined so far, so the relation is looked for outwards from the first. */
function nearest(roots: readonly CodeSymbol[], relation: string, { code }: Mapping): CodeSymbol[] {
  const seen = new Set(roots);
  for (const entity of seen) {
    const found = relatedTo(entity, relation, code);
    if (found.length > 0) return found;
    for (const next of relatedTo(entity, undefined, code)) seen.add(next);
  }
  return [];
}

function accesses(
  entities: readonly CodeSymbol[],
  action: "reads" | "writes",
  isExact: boolean,
  { tables }: Mapping,
): Effect[] {
  return entities.flatMap((mappedBy): Effect[] => {
    const name = tables.get(mappedBy);
    return name ? [{ kind: "table", name, action, mappedBy, confidence: isExact ? "exact" : "inferred" }] : [];
  });
}

function unknownEntity({ name }: Call, open: boolean): Effect[] {
  return [{ kind: "unknown", open, gap: { kind: "data", name, reason: "entity_not_known" } }];
}
