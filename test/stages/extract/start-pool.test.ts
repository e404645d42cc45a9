import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { startPool } from "../../../pipeline/stages/extract/start-pool.ts";
import { folderOf } from "../../support/folders.ts";

const EXTRACTOR = `export async function run(input) {
  if (input === "exit") process.exit(1);
  if (input === "throw") throw new Error("bad input");
  return { echo: input };
}`;

async function outcomes(size, inputs, name = "extractor.mjs") {
  const module = pathToFileURL(join(folderOf({ "extractor.mjs": EXTRACTOR }), name));
  const pool = startPool(size);
  onTestFinished(pool.close);
  const all = await Promise.all(inputs.map((input) => pool.run({ module, input: () => input, long: input === 7 })));
  return all.map((one) => (one.kind === "done" ? JSON.parse(Buffer.from(one.json).toString()).echo : one.kind));
}

test.each([1, 3])("with %i threads, a crash or an error fails only its own task", async (size) => {
  const numbers = Array.from({ length: 100 }, (_, index) => index);
  const results = await outcomes(size, [...numbers, "exit", "throw", ...numbers, "exit"]);
  expect(results).toEqual([...numbers, "crashed", "threw", ...numbers, "crashed"]);
});

test("a module that does not load is told apart from a bad input", async () => {
  expect(await outcomes(1, [1], "absent.mjs")).toEqual(["unloadable"]);
});
