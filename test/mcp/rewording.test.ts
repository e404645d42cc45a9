import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf } from "../support/folders.ts";
import { callTool, stdioClient } from "../support/mcp.ts";
import { locateRepos } from "../../pipeline/sources/locate-repos.ts";
import { saying, standInModel } from "../support/stand-in-model.ts";
import { run } from "../support/run-build.ts";

test("a server rewords under the cap of its --config, and books it in its --state", async (context) => {
  const root = folderOf({
    "db/Job.sql": "CREATE PROCEDURE dbo.Job AS SELECT 1;",
    "capped.json": '{ "learning": { "monthlyTokenCap": 1 } }',
  });
  const [out, state] = [join(root, "out"), folderOf()];
  await run(
    {
      repos: locateRepos(["db"], root),
      config: {},
      workers: 1,
      graphOnly: false,
      outFolder: out,
      cacheFolder: join(out, "cache"),
    },
    { started() {}, advanced() {}, finished() {} },
  );
  const { env, sent } = await standInModel(context, () => saying({ content: "In other words." }));
  const reword = async (config?: string) => {
    const client = await stdioClient(out, { state, config, allTools: true, env: { ...env, THROUGHLINE_REWORD: "1" } });
    return (await callTool(client, "cluster_cohort", { k: 1, reword: true })).structured!.rewording;
  };

  expect(await reword(join(root, "capped.json"))).toMatchObject({
    reworded: 0,
    reason: expect.stringContaining("cap"),
  });
  expect(sent).toEqual([]);
  expect(await reword()).toMatchObject({ reworded: 1 });
  expect(readdirSync(state).toSorted()).toEqual(["reworded", "spending"]);
}, 60_000);
