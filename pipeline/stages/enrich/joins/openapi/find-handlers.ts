import type { ApiDocument, ApiOperation } from "../../../../../schemas/openapi-facts.ts";
import { groupBy } from "../../../../graph/multimap.ts";
import type { CodeIndex } from "../../code/code-index.ts";
import type { CodeSymbol } from "../../code/code-symbol.ts";

/** Gives the one function, of those that an index or a graph brought, that an operation's id names. */
export function findHandlers(
  { repo, describes }: ApiDocument,
  { symbols }: CodeIndex,
): (operation: ApiOperation) => CodeSymbol | undefined {
  // A function whose body we read is in a language whose routes we read too; here it would be a generated client's.
  const functions = symbols.all.filter(
    ({ kind, file, body }) =>
      (kind === "function" || kind === "method") &&
      file.project.kind === "imported" &&
      !body &&
      !file.isTest &&
      (describes ? describes.includes(file.project.key) : file.source.repo === repo),
  );
  const byName = groupBy(functions, ({ name }) => plain(name));

  return ({ operationId, path, method }) => {
    if (!operationId) return undefined;
    // FastAPI appends the path and the verb.
    const suffix = `${path.replaceAll(/\W/g, "_")}_${method.toLowerCase()}`;
    const id = operationId.endsWith(suffix) ? operationId.slice(0, -suffix.length) : operationId;
    const whole = byName.get(plain(id));
    if (whole) return whole.length === 1 ? whole[0] : undefined;
    // What stands before the name must be its module or type, as in `api.pets.create` or `Pets_Create`.
    for (const { index } of id.matchAll(/[-_.:#/]/g)) {
      const qualifier = plain(id.slice(0, index).split(/[.:/]/).findLast(Boolean) ?? "");
      const named = byName
        .get(plain(id.slice(index)))
        ?.filter(
          ({ file, owner }) => qualifier !== "" && plain(`${file.source.path}${owner?.name}`).includes(qualifier),
        );
      if (named && named.length > 0) return named.length === 1 ? named[0] : undefined;
    }
    return undefined;
  };
}

/** Generators turn `listPets` into `list_pets` or `ListPets`. */
function plain(name: string): string {
  return name.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, "");
}
