import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN } from "../support/compiled.ts";
import { folderOf } from "../support/folders.ts";
import { SMALL_CORPUS } from "../support/small-corpus.ts";

test("the docs commands answer from a sub-folder, with no build", () => {
  const cwd = join(folderOf(SMALL_CORPUS), "shop/api/src");
  const docs = (...args: string[]) => spawnSync(process.execPath, [BIN, "docs", ...args], { cwd, encoding: "utf8" });

  const flags = ["--path", "orders/new.ts", "--tags", "style,money", "--budget-tokens", "90", "--limit", "1"];
  expect(JSON.parse(docs("compose-context", ...flags, "--json").stdout)).toMatchObject({
    snapshot: null,
    query: { tags: ["style", "money"] },
    budget_tokens: 90,
    candidates: ["order-totals"],
    total: 2,
  });

  const unknown = docs("get-section", "order-total", "Contract", "--json");
  expect([unknown.status, JSON.parse(unknown.stdout).error]).toEqual([2, "unknown_id"]);

  const { stdout } = docs("benchmark");
  expect(stdout.match(/shop\/\S+\.ts +\S+/g)?.map((line) => line.split(/ +/))).toEqual([
    ["shop/api/src/orders/total.ts", "order-totals"],
    ["shop/web/src/cart.ts", "cart-state"],
    ["shop/api/src/main.ts", "house-rules"],
  ]);
});
