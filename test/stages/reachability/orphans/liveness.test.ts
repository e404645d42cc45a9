import { describe, expect, it } from "vitest";
import { findOrphans } from "../../../../pipeline/stages/reachability/orphans/find-orphans.ts";
import type { FileRow, GapRow, Graph } from "../../../../schemas/tables.ts";
import { sketchGraph } from "../../../support/sketch-graph.ts";

const [CODE, SQL, GENERATED, SCRIPT] = [0, 1, 2, 3];
const FILES = [
  { language: "csharp", role: "source", path: "a.cs" },
  { language: "sql", role: "source", path: "a.sql" },
  { language: "csharp", role: "generated", path: "a.g.cs" },
  { language: "typescript", role: "source", path: "a.ts" },
].map((file) => Object.assign(file, { imported_from: null })) as FileRow[];

type Sketch = Parameters<typeof sketchGraph>;

function findingsOf(
  symbols: Sketch[0],
  edges: Sketch[1] = [],
  gaps: [holder: string, kind: GapRow["kind"], name: string][] = [],
) {
  const sketch = sketchGraph([{ name: "Main", root: "program", file: CODE }, ...symbols], edges);
  const gapRows = gaps.map(([holder, kind, name], gap): GapRow => {
    const { symbol, file } = sketch.symbols.find((it) => it.name === holder)!;
    return { gap, kind, name, symbol, file, line: 1, col: 1, reason: "", fix: null };
  });
  const graph: Graph = { ...sketch, files: FILES, gaps: gapRows, declarations: [], evidence: [] };
  return Object.fromEntries(findOrphans(graph).findings.map((it) => [graph.symbols[it.symbol]!.name, it]));
}

describe("liveness", () => {
  it("reports a dead class once, and a dead method of a live class", () => {
    const findings = findingsOf(
      [
        { name: "Live", kind: "class" },
        { name: "Used", parent: "Live" },
        { name: "Unused", parent: "Live" },
        { name: "ToString", parent: "Live" },
        { name: "Data", kind: "property", parent: "Live" },
        { name: "New", kind: "constructor", parent: "Live" },
        { name: "Injected", kind: "class" },
        { name: "Dead", kind: "class" },
        { name: "Ping", parent: "Dead" },
        { name: "Pong", parent: "Dead" },
        { name: "Made", kind: "class", file: GENERATED },
      ],
      [
        ["Main", "Used"],
        ["New", "Injected", { relation: "references", runs: false }],
        ["Ping", "Pong"],
        ["Pong", "Ping"],
      ],
    );
    expect(Object.keys(findings)).toEqual(["Dead", "Unused"]);
    expect(findings.Dead).toMatchObject({ rule: "orphan", confidence: "exact", fingerprint: "orphan id Dead" });
  });

  it("keeps an override only where its class and its contract both live", () => {
    const findings = findingsOf(
      [
        { name: "I", kind: "interface" },
        { name: "IRun", parent: "I" },
        { name: "IStop", parent: "I" },
        ...["Early", "Late", "Never"].flatMap((name) => [
          { name, kind: "class" as const },
          { name: `${name}Run`, parent: name },
        ]),
        { name: "EarlyStop", parent: "Early" },
        { name: "Step" },
      ],
      [
        ["Main", "Early"],
        ["Main", "Step"],
        ["Step", "IRun"],
        ["EarlyRun", "Late"],
        ["EarlyStop", "IStop", { relation: "overrides" }],
        ...["Early", "Late", "Never"].map((name): NonNullable<Sketch[1]>[number] => [
          `${name}Run`,
          "IRun",
          { relation: "overrides" },
        ]),
      ],
    );
    expect(Object.keys(findings)).toEqual(["EarlyStop", "IStop", "Never"]);
  });

  it("lets an inherited member keep its origin alive, and never flags it", () => {
    const findings = findingsOf(
      [
        { name: "Base", kind: "class" },
        { name: "Get", parent: "Base" },
        { name: "Orders", kind: "class" },
        { name: "OrdersGet", parent: "Orders", origin: "Get" },
        { name: "Pets", kind: "class" },
        { name: "PetsGet", parent: "Pets", origin: "Get" },
        { name: "Pet_Read", kind: "procedure", file: SQL },
      ],
      [
        ["Main", "OrdersGet"],
        ["Main", "Pets"],
        ["PetsGet", "Pet_Read"],
      ],
    );
    expect(Object.keys(findings)).toEqual(["Pet_Read"]);
  });

  it("says when only tests reach something, even from a route of their own", () => {
    const findings = findingsOf(
      [{ name: "Check", is_test: true, root: "route" }, { name: "Seed" }],
      [["Check", "Seed"]],
    );
    expect(Object.values(findings).map(({ message }) => message)).toEqual(["Only tests reach the method Seed."]);
  });

  it("doubts what a gap in live code could reach, and all behind it", () => {
    const findings = findingsOf(
      [
        { name: "Save" },
        { name: "Behind" },
        { name: "Load" },
        { name: "Script", short_name: "Save", file: SCRIPT },
        { name: "Pet_Read", kind: "procedure", file: SQL },
        { name: "Pet_Write", kind: "procedure", file: SQL },
      ],
      [["Save", "Behind"]],
      [
        ["Main", "use", "Save"],
        ["Behind", "data", "dbo.{}_read"],
        ["Load", "data", "dbo.Pet_{}"],
      ],
    );
    expect(Object.entries(findings).map(([name, { confidence }]) => `${name} ${confidence}`)).toEqual([
      "Behind possible",
      "Load exact",
      "Save possible",
      "Script exact",
      "Pet_Read possible",
      "Pet_Write exact",
    ]);
    expect(findings.Pet_Read?.message).toContain("`dbo.{}_read` in Behind");
  });
});
