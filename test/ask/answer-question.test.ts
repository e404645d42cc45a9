import { beforeAll, expect, test } from "vitest";
import { answerQuestion } from "../../pipeline/ask/answer-question.ts";
import { commandOf } from "../../pipeline/ask/command-of.ts";
import { exampleQuestions } from "../../pipeline/ask/example-questions.ts";
import { openHost } from "../../pipeline/host/open-host.ts";
import { loadSymbols } from "../../pipeline/query/load-symbols.ts";
import type { Snapshot } from "../../pipeline/snapshot/snapshot.ts";
import { publishEstate } from "../support/publish-estate.ts";
import { SMALL_STACK } from "../support/small-stack.ts";

let snapshot: Snapshot;
beforeAll(async () => {
  const more = {
    "api/Order.cs": "public class Order { }",
    "api/Audit.cs": "class Audit { void Nightly() { Step(); } void Step() { Write(); } void Write() { } }",
  };
  ({ snapshot } = await openHost(await publishEstate({ ...SMALL_STACK, ...more })));
});

const ask = (question: string, more = {}) => answerQuestion(snapshot, { question, ...more });

const ANSWERS: Record<string, string[]> = {
  "dbo.Order is written by dbo.Order_Save; 1 route and 1 screen can lead there.": [
    "What writes to Order?",
    "who updates the orders table",
    "where is [dbo].[order] written",
    "Please tell me what inserts into `Order`",
  ],
  "dbo.Order_Save is undocumented: this estate has no specs.": [
    "Which spec governs dbo.Order_Save?",
    "what rules apply to Order_Save",
    "is there a spec for the Order_Save procedure",
    "is Order_Save documented",
  ],
  "Nothing was found to read dbo.Order.": ["what reads Order"],
  "dbo.Order can be written from /order.": ["which pages write to Order"],
  "No screen was found to read dbo.User. It is reached through GET /users.": ["which screens read users"],
  "No screen was found to depend on dbo.User. It is reached through GET /users.": [
    "which screens break if dbo.User changes",
  ],
  "No screen was found to reach Audit.Write. The outermost code that leads there is Audit.Nightly.": [
    "which screens reach Audit.Write",
  ],
  "Store.SaveOrder is called by ShopController.Save.": ["who calls Store.SaveOrder", "callers of SaveOrder"],
  "Store.SaveOrder calls dbo.Order_Save; in other ways it uses Store.db.": ["what does Store.SaveOrder call?"],
  "/order can reach dbo.Order.": ["which tables does the order screen touch", "what tables are used by /order"],
  "/order was not found to read any table.": ["which tables does /order read from"],
  "A change to dbo.Order_Save can affect /order.": [
    "Which screens break if Order_Save changes?",
    "if I rename Order_Save, which pages will be affected",
  ],
  "/order can reach 1 procedure and 1 table, through Store.SaveOrder.": ["where does /order hit the database?"],
  "/order can reach dbo.Order, by 1 path.": ["How does /order reach the Order table?", "path from /order to dbo.Order"],
  "dbo.Order was not found to reach /order.": ["how does dbo.Order reach /order"],
  "GET /users was not found to write to dbo.User, though it can read it.": ["does GET /users write to User"],
  "The class Order is declared at api/Order.cs:1.": ["where's the Order class defined?"],
  "dbo.User_Read is live: GET /users, an entry point (route), leads to it.": [
    "why is User_Read live",
    "is User_Read dead?",
  ],
  "No entry point was found to reach Store.Forgotten, and nothing to use it.": [
    "is Forgotten used",
    "can I delete Forgotten",
  ],
  "GET /users is called by probe (in tests).": ["what calls GET /users"],
  "POST /orders is handled by ShopController.Save.": ["what handles POST /orders"],
  "No client was found for 1 of 2 routes.": ["routes with no client", "which endpoints aren't called?"],
  "The estate has 2 tables.": ["how many tables?", "list all tables"],
  "The repository api has no known table.": ["how many tables does api have"],
};

test("rewordings of a question get one answer", async () => {
  const expected = Object.entries(ANSWERS).flatMap(([sentence, questions]) => questions.map((it) => [it, sentence]));
  expect(await Promise.all(expected.map(async ([it]) => [it, (await ask(it!)).sentence]))).toEqual(expected);
});

test("an answer has its reading, commands, nodes and gaps", async () => {
  expect(await ask("what deletes from this?", { id: "dbo.Order" })).toMatchObject({
    understood: "What writes to the table dbo.Order?",
    caveat: expect.stringContaining("counts every write"),
    commands: [
      "throughline node-neighbours dbo.Order --up --relation writes --limit 0",
      "throughline cross-stack-path dbo.Order --up --access writes",
    ],
    groups: [
      { title: "Written directly by", nodes: [{ name: "dbo.Order_Save", note: "procedure · writes" }] },
      { title: "From routes", nodes: [{ name: "POST /orders" }] },
      { title: "From screens", nodes: [{ name: "/order" }] },
    ],
  });
  expect(await ask("does GET /users reach dbo.Order")).toMatchObject({
    caveat: expect.stringContaining("no proof"),
    doubts: { gaps: [{ name: "dbo.Missing_Read" }] },
  });
  expect(commandOf("trace", { anchor: "GET /it's/$top", up: true })).toBe(
    `throughline trace 'GET /it'\\''s/$top' --up`,
  );
});

test("what the rules cannot read whole is not answered", async () => {
  const answered = [];
  for (const question of [
    "what doesn't write to Order",
    "which screens never touch User",
    "what only reads User",
    "what writes to Order and User",
    "what writes to Order, User",
    "what writes to Order but not User",
    "what writes to Order from the order screen",
    "what reads Order and writes User",
    "does /order not reach Order",
    "which tables have no index",
    "who wrote Store",
    "what writes to Store",
    "what writes to dbo.Order.Id",
    "is dbo.Order.Id used",
    "what calls this",
    "which screens are unused",
    "how many tables does nowhere have",
    "why is it slow",
    "?",
  ]) {
    if ((await ask(question)).outcome === "answered") answered.push(question);
  }
  expect(answered).toEqual([]);
  expect((await ask("which tables does this screen touch", { id: "dbo.Order" })).outcome).toBe("unanswered");
});

test("an ambiguous or misspelt name offers candidates, and takes the choice", async () => {
  const ambiguous = await ask("what uses Order");
  const choice = ambiguous.outcome === "unanswered" ? ambiguous.choice : undefined;
  expect(choice?.nodes.map(({ kind }) => kind)).toEqual(["class", "table"]);
  expect(await ask("what uses Order", { [choice!.field]: choice!.nodes[1]!.id })).toMatchObject({
    sentence: "dbo.Order is used by dbo.Order_Save.",
  });
  expect(await ask("does /order write to Ordr")).toMatchObject({
    choice: { field: "to", nodes: [{ name: "dbo.Order" }] },
  });
});

test("every example is answered, with any symbol in focus", async () => {
  const symbols = await loadSymbols(snapshot);
  const failed = [];
  for (const focus of [undefined, ...symbols.where(undefined, () => true).map(symbols.node)]) {
    for (const question of await exampleQuestions(snapshot, focus)) {
      if ((await ask(question, { id: focus?.id })).outcome !== "answered") failed.push([focus?.id, question]);
    }
  }
  expect(failed).toEqual([]);
  expect(await exampleQuestions(snapshot, undefined)).toContain("What writes to dbo.Order?");
});
