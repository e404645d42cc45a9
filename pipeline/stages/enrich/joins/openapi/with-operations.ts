import type { SymbolId } from "../../../../../schemas/expression.ts";
import type { ImportRow } from "../../../../../schemas/imports.ts";
import type { ApiDocument, BoundOperation } from "../../../../../schemas/openapi-facts.ts";
import { append, groupBy } from "../../../../graph/multimap.ts";
import type { CodeIndex } from "../../code/code-index.ts";
import { type DerivedSymbol, type DraftEdge, type Extent, extentOf } from "../../freeze/draft.ts";
import { type EntryPoints, shapeOf } from "../../freeze/entry-points.ts";
import { isPublicHost } from "../pick-service.ts";
import { routeSegments } from "../route-table.ts";
import { findHandlers } from "./find-handlers.ts";
import { findInSource } from "./find-in-source.ts";
import type { Shape } from "./pair-routes.ts";

type Operation = BoundOperation & Shape & { readonly fullPath: string };

/** Records each operation on the source's route for it, or makes a route of it. */
export function withOperations(
  entries: EntryPoints,
  documents: readonly ApiDocument[] | undefined,
  code: CodeIndex,
): EntryPoints & { readonly rows: readonly ImportRow[] } {
  if (!documents) return { ...entries, rows: [] };
  const made = new Map<SymbolId, Omit<DerivedSymbol, "extents">>();
  const extents = new Map<SymbolId, Extent[]>();
  const routes = [...entries.routes];
  const edges: DraftEdge[] = [];

  function record(route: SymbolId, { holder, line, column, endLine }: Operation, rule: string): void {
    const file = code.symbols.get(holder)?.file;
    if (!file) return;
    const at = { line, column };
    append(extents, route, { file, ...at, startLine: line, endLine });
    edges.push({
      source: holder,
      target: route,
      relation: "references",
      confidence: "exact",
      rule,
      runs: false,
      file,
      at,
    });
  }

  function* place(document: ApiDocument): Iterable<Pick<ImportRow, "outcome" | "reason">> {
    const project = code.projects.all.find(({ kind, key }) => kind === "imported" && key === document.project);
    if (!project) return;
    const handlerOf = findHandlers(document, code);
    const byHost = groupBy(document.operations.map(withShape), ({ servers }) => servers[0]?.host);
    for (const operations of byHost.values()) {
      const isPublic = operations.every(({ servers }) => servers.every(({ host }) => isPublicHost(host)));
      const { service, pairs } = findInSource(document, { operations, isPublic }, entries.routes, code);
      for (const operation of operations) {
        const { method, fullPath, segments, servers, path } = operation;
        const same = pairs.get(operation);
        if (same) {
          for (const { id } of same) {
            record(id, operation, "openapi");
            // The document may know it under an address that the source does not show, as behind a gateway.
            routes.push({ id, method, project, segments, described: { servers, path, isPublic, source: "has_it" } });
          }
          yield { outcome: "merged", reason: "route_in_source" };
          continue;
        }
        const id = `http ${project.key} ${method} ${shapeOf(fullPath)}`;
        const name = `${method} ${fullPath}`;
        const isRepeated = made.has(id);
        const handler = service ? undefined : handlerOf(operation);
        const file = code.symbols.get(operation.holder)?.file;
        if (handler && file) {
          append(extents, id, extentOf(handler));
          const link = { relation: "handled_by", confidence: "inferred", rule: "openapi_operation_id" } as const;
          edges.push({ ...link, source: id, target: handler.id, runs: true, file, at: operation });
        }
        record(id, operation, service ? "openapi_only" : "openapi");
        const described = { servers, path, isPublic, source: service ? "lacks_it" : "unread" } as const;
        routes.push({ id, method, project, segments, described });
        if (!isRepeated) made.set(id, { id, kind: "route", name, shortName: name, project, root: "route" });
        if (isRepeated) yield { outcome: "merged", reason: "described_twice" };
        else yield { outcome: "kept", reason: service ? "not_in_source" : handler ? "handler_found" : null };
      }
    }
  }

  const rows = documents.flatMap((document) =>
    [...groupBy(place(document), ({ outcome, reason }) => `${outcome} ${reason}`).values()].flatMap((group) => {
      const { repo, kind, name } = document;
      return group.slice(0, 1).map((first) => ({ repo, kind, name, item: "operation", ...first, count: group.length }));
    }),
  );
  const symbols = [...entries.symbols, ...[...made.values()].map((symbol) => ({ ...symbol, extents: [] }))].map(
    (symbol) => ({ ...symbol, extents: [...symbol.extents, ...(extents.get(symbol.id) ?? [])] }),
  );
  return { ...entries, symbols, routes, edges, rows };
}

/** Its route lies under the base path of its first server. */
function withShape(operation: BoundOperation): Operation {
  const fullPath = `/${`${operation.servers[0]?.base ?? ""}/${operation.path}`.split("/").filter(Boolean).join("/")}`;
  return { ...operation, fullPath, segments: routeSegments(fullPath) };
}
