import { expect, it } from "vitest";
import { runCompiled } from "../../support/compiled.ts";
import { folderOf } from "../../support/folders.ts";
import { serverWith } from "../../support/servers.ts";
import { GROWING_SCRIPTS, GROWING_TYPES } from "./growing-sources.ts";

it("ends in a gap for each source that grows without end, in a small heap, and still joins its neighbour", async () => {
  const folder = folderOf({
    ...serverWith("api", "GET /pets"),
    "api/types.cs": GROWING_TYPES,
    ...Object.fromEntries(Object.entries(GROWING_SCRIPTS).map(([name, code]) => [`web/${name}.ts`, code])),
    "web/plain.ts": 'export const plain = () => fetch("/pets");',
  });
  const build = await runCompiled(folder, ["build", "api", "web", "--graph-only"], {
    NODE_OPTIONS: "--max-old-space-size=256",
  });
  expect(build.status, build.stderr).toBe(0);

  const query = `SELECT path, 'gap' AS result FROM gaps JOIN files USING (file) WHERE kind <> 'use'
    UNION SELECT path, 'edge' FROM edges JOIN evidence USING (edge) JOIN files USING (file) WHERE relation = 'requests'`;
  const { rows } = JSON.parse((await runCompiled(folder, ["sql", query, "--json"])).stdout);
  expect(rows.map((row) => Object.values(row).join(": ")).toSorted()).toEqual(
    [
      ...Object.keys(GROWING_SCRIPTS).map((name) => `${name}.ts: gap`),
      "types.cs: gap",
      // The chains that were followed before the limit keep their answer.
      "fanning.ts: edge",
      "plain.ts: edge",
    ].toSorted(),
  );
}, 120_000);
