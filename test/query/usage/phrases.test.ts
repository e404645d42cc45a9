import { join } from "node:path";
import { expect, test } from "vitest";
import { openHost } from "../../../pipeline/host/open-host.ts";
import { runQuery } from "../../../pipeline/query/registry.ts";
import { locateRepos } from "../../../pipeline/sources/locate-repos.ts";
import { folderOf } from "../../support/folders.ts";
import { ordersEstate } from "../../support/records.ts";
import { run } from "../../support/run-build.ts";

const PHRASE = "where are invitations accepted?";

test("a phrase is ranked by design vector, which names and nonsense never load", async () => {
  const procedures = ["Invite_Accept", "Invoice_Print", "User_Delete", "Order_Ship"];
  const home = folderOf({
    "db/all.sql": procedures.map((name) => `CREATE PROCEDURE dbo.${name} AS SELECT 1\nGO\n`).join(""),
  });
  const [outFolder, cacheFolder] = [join(home, "out"), join(home, "cache")];
  await run(
    { repos: locateRepos(["db"], home), config: {}, outFolder, cacheFolder, graphOnly: false, workers: 1 },
    { started() {}, advanced() {}, finished() {} },
  );
  const whole = (await openHost(outFolder)).snapshot;
  const read: string[] = [];
  const snapshot = { ...whole, bytes: async (path: string) => (read.push(path), whole.bytes(path)) };
  const synonyms = async () => [{ from: "parcel", to: "order", approvedAt: "2030-01-01T00:00:00Z" }];
  const found = async (text: string, kind = "procedure") => {
    const { foundBy, nodes } = await runQuery("search", { text, kind }, { snapshot, synonyms });
    return [foundBy, ...nodes.map(({ name }) => name)];
  };

  expect(await found("dbo invite accept")).toEqual(["name", "dbo.Invite_Accept"]);
  for (const text of ["invitations", "Invitations.Accepted", "where is the zork blorped?"]) {
    expect(await found(text)).toEqual(["name"]);
  }
  expect(read.filter((path) => path.includes("vectors"))).toEqual([]);
  expect(await found(PHRASE)).toEqual(["phrase", "dbo.Invite_Accept"]);
  expect(read.filter((path) => path.includes("vectors"))).toHaveLength(1);
  expect(await found("purple monkeys accept the user")).toEqual(["name"]);
  expect(await found(PHRASE, "table")).toEqual(["name"]);
  expect(await found("how are parcels shipped")).toEqual(["phrase", "dbo.Order_Ship"]);
});

test("a snapshot without vectors says why a phrase finds nothing", async () => {
  const host = await openHost(await ordersEstate());
  const [phrase, name] = await Promise.all(
    [PHRASE, "invitations"].map(async (text) => runQuery("search", { text }, host)),
  );
  expect([phrase?.total, phrase?.notes, name?.notes]).toEqual([0, [expect.stringContaining("--graph-only")], []]);
});
