import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { embedderFrom } from "../../pipeline/providers/embeddings.ts";
import { startRunLog } from "../../pipeline/publish/run-log.ts";
import { analyse } from "../../pipeline/run.ts";
import { vectors } from "../../pipeline/stages/layout/vectors/vectors.ts";
import { estateOf } from "../support/estate.ts";
import { folderOf } from "../support/folders.ts";
import { KEY, standInModel } from "../support/stand-in-model.ts";
import { estate, graph, publishLibrary, SECRET } from "./library.ts";

const SILENT = { started() {}, advanced() {}, finished() {} };

/** A model with a taste of its own, so that its vectors cannot be taken for the local ones. It answers out of order. */
function embedded(input: string[]) {
  const data = input.map((text, index) => ({
    index,
    embedding: /^Members\.(Weigh|AcceptTerms):/.test(text) ? [0.6, 0.8, 0] : [0, 0, 1],
  }));
  return { body: { data: data.toReversed() } };
}

async function standIn(context, reply: (input: string[], turn: number) => { status?: number; body: unknown }) {
  const inputs: string[][] = [];
  const { sent, env } = await standInModel(context, ({ body }, turn) => {
    const input: string[] = Reflect.get(body, "input");
    inputs.push(input);
    return reply(input, turn);
  });
  const cache = folderOf();
  const embedder = (model = "stand-in") =>
    embedderFrom(
      {
        THROUGHLINE_EMBEDDINGS_URL: env.THROUGHLINE_CHAT_URL,
        THROUGHLINE_EMBEDDINGS_MODEL: model,
        THROUGHLINE_EMBEDDINGS_KEY: KEY,
      },
      cache,
    )!;
  return { sent, inputs, cache, embedder };
}

test("embeddings replace the local vectors: batched, masked, and cached by content and model", async (context) => {
  const { sent, inputs, cache, embedder } = await standIn(context, embedded);
  const made = await vectors(estate, graph, { embedder: embedder() });
  expect(made.failures).toEqual([]);
  expect(sent[0]).toMatchObject({ url: "/v1/embeddings", headers: { authorization: `Bearer ${KEY}` } });
  expect(inputs.map(({ length }) => length === 32)).toEqual([true, false]);
  expect(inputs.join()).toContain("var token = ");
  expect(inputs.join()).not.toContain(SECRET);

  const { ask } = await publishLibrary(made);
  expect(await ask({ anchor: "Members.Weigh" })).toMatchObject({
    model: "stand-in",
    nodes: [{ name: "Members.AcceptTerms", score: 1 }],
  });
  expect(await ask({ text: "accepted invitations", limit: 1 })).toMatchObject({
    model: null,
    notes: [expect.stringContaining("local vectors")],
    nodes: [{ name: "Members.AcceptInviteAsync" }],
  });

  appendFileSync(join(cache, "embeddings", readdirSync(join(cache, "embeddings"))[0]!), "\ncut short");
  expect((await vectors(estate, graph, { embedder: embedder() })).binaries).toEqual(made.binaries);
  await embedder().embed([inputs[0]![0]!, "new", "new"]);
  await embedder("another").embed(["new"]);
  expect(inputs.slice(2)).toEqual([["new"], ["new"]]);
});

test("a failure leaves the local vectors, and the next run asks only for the rest", async (context) => {
  const { inputs, embedder } = await standIn(context, (input, turn) =>
    turn === 2 ? { status: 500, body: { error: `down for ${KEY}` } } : embedded(input),
  );
  const made = await vectors(estate, graph, { embedder: embedder() });
  expect(made.failures).toEqual([expect.stringContaining("HTTP 500: down for [key]")]);
  expect(made.binaries).toEqual((await vectors(estate, graph)).binaries);
  await vectors(estate, graph, { embedder: embedder() });
  expect(inputs.slice(2)).toEqual([inputs[1]]);
});

test("a busy endpoint is asked again, and a wrong reply degrades the snapshot", async (context) => {
  const { sent, cache, embedder } = await standIn(context, (_, turn) => ({ status: turn === 1 ? 429 : 200, body: {} }));
  const small = estateOf({ "db/Fine.sql": "CREATE TABLE dbo.Fine (Id int)" });
  const log = startRunLog(SILENT);
  const request = { config: {}, outFolder: cache, cacheFolder: cache, graphOnly: false, workers: 1 };
  const { tables } = await analyse(small, { ...request, embedder: embedder() }, log, SILENT);
  expect(sent).toHaveLength(2);
  expect(log.facts(small, {}, tables).stages).toContainEqual({
    name: "vectors",
    status: "degraded",
    message: expect.stringContaining("did not give one vector for each text"),
  });
  expect(() => embedder("")).toThrow("THROUGHLINE_EMBEDDINGS_MODEL is not");
  expect(embedderFrom({}, cache)).toBeUndefined();
});
