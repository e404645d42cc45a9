import { seededChance } from "../estate/chance.ts";
import { nounsFor, VERBS } from "../estate/vocabulary.ts";

/** Text by path. */
export type Sources = Record<string, string>;

/** One slice from screens to a table. */
export interface Entity {
  readonly name: string;
  readonly area: string;
  /** Its routes start with this. */
  readonly path: string;
  readonly fields: readonly string[];
  /** Each has a button, a route, a service method and a procedure. */
  readonly actions: readonly string[];
  /** Earlier entities whose services and tables it uses. */
  readonly uses: readonly Entity[];
}

/** A web application with two C# projects behind it. */
export interface Area {
  readonly name: string;
  readonly framework: "angular" | "react";
  readonly entities: readonly Entity[];
}

const ENTITIES_PER_SIZE = 53;
const ENTITIES_PER_AREA = 27;
const FIELDS = "Title Code Summary Notes Reference Category Colour Source Stage Reason Contact Origin".split(" ");
const ACTIONS = VERBS.filter(
  (verb) => !["Get", "Update", "Create", "Delete", "Find", "List", "Save", "Search"].includes(verb),
);

/** Every area uses the first, and the first few entities most of all, so hubs grow with the estate. */
export function design(size: number, seed: number): Area[] {
  const chance = seededChance(seed);
  const count = Math.max(2, Math.round(size * ENTITIES_PER_SIZE));
  const nouns = nounsFor((count / 30) ** 2 + 1, chance).slice(0, count);
  const some = <Item>(items: readonly Item[], draws: number): Item[] =>
    items.length === 0 ? [] : [...new Set(Array.from({ length: draws }, () => chance.skewed(items)))];
  const areas: Area[] = [];
  const perArea = Math.min(ENTITIES_PER_AREA, Math.ceil(count / 2));
  for (let first = 0; first < count; first += perArea) {
    const area = `${nouns[first]}Desk`;
    const entities: Entity[] = [];
    for (const name of nouns.slice(first, first + perArea)) {
      entities.push({
        name,
        area,
        path: `/api/${area}/${name}`.toLowerCase(),
        fields: some(FIELDS, 6 + chance.below(10)),
        actions: some(ACTIONS, 1 + chance.below(3)),
        uses: [...some(areas[0]?.entities ?? [], 1), ...some(entities, 2)],
      });
    }
    areas.push({ name: area, framework: areas.length % 2 === 0 ? "angular" : "react", entities });
  }
  return areas;
}

export function lines<Item>(items: readonly Item[], write: (item: Item) => string): string {
  return items.map(write).join("\n");
}
