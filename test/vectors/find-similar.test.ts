import { expect, test } from "vitest";
import { answerText } from "../../pipeline/report/answer-text.ts";
import { vectors } from "../../pipeline/stages/layout/vectors/vectors.ts";
import { loadSpace } from "../../pipeline/vectors/load-space.ts";
import { rankByPhrase } from "../../pipeline/vectors/rank-by-phrase.ts";
import { estate, graph, publishLibrary, SECRET } from "./library.ts";

const made = await vectors(estate, graph);
const { ask, snapshot } = await publishLibrary(made);
const names = async (input) => (await ask(input)).nodes.map(({ name }) => name);
const symbolOf = (name) => graph.symbols.find((it) => it.name === name)!.symbol;

test("a twin in another language is found, like with like, without generated code or tests", async () => {
  const answer = await ask({ anchor: "LoanDesk" });
  expect(answer.nodes.map(({ name }) => name)).toEqual(["LoansDesk"]);
  expect(answer.nodes[0]!.shared).toEqual(expect.arrayContaining(["loan", "desk"]));
  expect(answerText("find_similar", answer)).toMatch(
    /0\.\d\d {2}class {2}LoansDesk {2}web\/loans-desk.ts:1\n +shares: /,
  );
  expect(await names({ anchor: "api/LoanDesk.cs" })).toEqual(["loans-desk.ts"]);
  expect((await names({ anchor: "FakeLoanDesk" })).toSorted()).toEqual(["LoanDesk", "LoansDesk"]);
});

test("design follows a procedure to its table, and code follows the way of writing", async () => {
  const { nodes } = await ask({ anchor: "Members.Pardon", limit: 2 });
  expect(nodes.map(({ name }) => name).toSorted()).toEqual(["Members.Forgive", "dbo.Clear"]);
  for (const { shared } of nodes) expect(shared).toContain("writes dbo.Fine");
  expect(await names({ anchor: "Members.Weigh", by: "code" })).toEqual(["Members.Score"]);
});

test("filters narrow the results, and a field is answered for by its type", async () => {
  expect(await names({ anchor: "FakeLoanDesk", inRepo: "api" })).toEqual(["LoanDesk"]);
  expect(await names({ anchor: "FakeLoanDesk", path: "web/*.ts" })).toEqual(["LoansDesk"]);
  expect(await names({ anchor: "Members.Pardon", layer: "database" })).toEqual(["dbo.Clear"]);
  expect(await ask({ anchor: "LoanDesk.limit" })).toMatchObject({
    anchor: { name: "LoanDesk" },
    notes: ["LoanDesk.limit has no vector of its own, so LoanDesk stands for it."],
  });
});

test("a phrase is stemmed, and nonsense finds nothing", async () => {
  const phrase = "Where are the invitations accepted?";
  expect((await names({ anchor: phrase }))[0]).toBe("Members.AcceptInviteAsync");
  expect(await names({ text: phrase })).toEqual(await names({ anchor: phrase }));
  expect(await names({ text: "renewing", repo: "web" })).toEqual([
    "LoansDesk.renewLoans",
    "LoansDesk",
    "loans-desk.ts",
  ]);
  for (const text of ["flurble wombat", "where is the", "?", "bake a banana book"]) {
    expect(await rankByPhrase(snapshot, text, 0)).toEqual([]);
  }
});

test.each([
  [{}, "either an anchor or a text"],
  [{ anchor: "LoanDesk", text: "loans" }, "either an anchor or a text"],
  [{ anchor: "LoanDisk" }, 'is called "LoanDisk"'],
  [{ anchor: "POST /loans" }, 'is called "POST /loans"'],
  [{ anchor: "GeneratedLoanDesk" }, "it is generated"],
  [{ anchor: "LoanDesk", pattern: "wizard" }, 'Nothing has the pattern "wizard"'],
  [{ anchor: "LoanDesk", inRepo: "app" }, 'no repository "app"'],
  [{ text: "renew loans", by: "code" }, "no code to compare"],
])("%j is refused", (input, message) => expect(ask(input)).rejects.toThrow(message));

test("a snapshot without vectors says so", async () => {
  const bare = await publishLibrary({ binaries: new Map() });
  await expect(bare.ask({ text: "renew loans" })).rejects.toThrow("This snapshot has no vectors.");
  expect(await rankByPhrase(bare.snapshot, "renew loans", 0)).toEqual([]);
});

test("the twins table, dense vectors and the query agree; the bytes repeat and hold no secret", async () => {
  const pairs = made.twins.map(({ symbol, twin }) => [symbol, twin].map((it) => graph.symbols[it]!.name).join(" ~ "));
  expect(pairs.toSorted()).toEqual([
    "LoanDesk ~ LoansDesk",
    "LoanDesk.cs ~ loans-desk.ts",
    "LoansDesk ~ LoanDesk",
    "loans-desk.ts ~ LoanDesk.cs",
  ]);
  const { score } = (await ask({ anchor: "LoanDesk" })).nodes[0]!;
  expect(made.twins.find(({ symbol }) => symbol === symbolOf("LoanDesk"))!.score).toBeCloseTo(score, 4);
  const { dimensions, fill } = await loadSpace(snapshot, "design");
  const [first, second] = [new Float32Array(dimensions), new Float32Array(dimensions)];
  fill(symbolOf("LoanDesk"), first);
  fill(symbolOf("LoansDesk"), second);
  const cosine = first.reduce((sum, value, at) => sum + value * second[at]!, 0);
  expect(cosine).toBeCloseTo(score, 1);

  expect((await vectors(estate, graph)).binaries).toEqual(made.binaries);
  for (const bytes of made.binaries.values()) expect(Buffer.from(bytes).includes(SECRET)).toBe(false);
});
