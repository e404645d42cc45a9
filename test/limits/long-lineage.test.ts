import { expect, test } from "vitest";
import { graphOf } from "../support/estate.ts";
import { edgesOf } from "../support/graph-text.ts";

test("thousands of levels of base classes leave the rest of the estate whole", async () => {
  const levels = Array.from({ length: 20_000 }, (_, level) => `class Level${level} : Level${level + 1} {}`);
  const graph = await graphOf({
    "api/Levels.cs": levels.join("\n"),
    "api/Shop.cs": `class Store { public void Open() {} public void Decoy() {} }
      class Shop : Store { void Start() => Open(); }`,
  });
  expect(edgesOf(graph, "calls")).toEqual(["Shop.Start -calls-> Store.Open"]);
});
