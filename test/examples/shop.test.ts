import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, it } from "vitest";
import { enrich } from "../../pipeline/stages/enrich/enrich.ts";
import { extractWith } from "../../pipeline/stages/extract/extract.ts";
import { merge } from "../../pipeline/stages/merge/merge.ts";
import { reachability } from "../../pipeline/stages/reachability/reachability.ts";
import type { Graph } from "../../schemas/tables.ts";
import { estateOfFolders, runJob } from "../support/estate.ts";

const FOLDERS = ["web", "api", "database"].map((name) => fileURLToPath(new URL(`../../examples/shop/${name}`, import.meta.url)));

describe("the example estate", () => {
  let graph: Graph;
  let flagged: string[];

  beforeAll(async () => {
    const estate = await estateOfFolders(FOLDERS);
    const bound = merge(estate, await extractWith(estate, runJob), {});
    graph = enrich(estate, bound, {}).graph;
    flagged = reachability(graph, bound).map(({ symbol }) => graph.symbols[symbol]!.name);
  }, 60_000);

  it("leads each screen to its own procedures", () => {
    const screens = graph.symbols.filter(({ kind }) => kind === "screen");
    const procedures = screens.map(({ symbol, name }) => {
      const reached = new Set([symbol]);
      for (const from of reached) for (const edge of graph.edges) if (edge.runs && edge.source === from) reached.add(edge.target);
      return [name, graph.symbols.filter((it) => it.kind === "procedure" && reached.has(it.symbol)).map((it) => it.short_name)];
    });
    expect(Object.fromEntries(procedures)).toEqual({
      "/account": ["Customer_ReadById", "Customer_Update"],
      "/admin/stock": ["Product_AdjustStock", "Product_ReadAll"],
      "/orders": ["Order_ReadByCustomerId"],
      "/orders/{id}": ["Order_Cancel", "Order_ReadById"],
      "/products": ["Product_ReadAll"],
      "/products/{id}": ["Order_Create", "Product_AdjustStock", "Product_ReadById"],
    });
  });

  it("has no gap, one layer skip, one dead class and one unused procedure", () => {
    expect(graph.gaps).toEqual([]);
    expect(flagged).toEqual(["CustomersController", "LoyaltyDiscount", "dbo.Order_PurgeCancelled"]);
  });
});
