import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compileGlob, globsInside } from "../../pipeline/docs/corpus/compile-glob.ts";
import { governing } from "../../pipeline/docs/corpus/governing.ts";
import { parseCorpus } from "../../pipeline/docs/corpus/parse-corpus.ts";
import { fileTree } from "../../pipeline/sources/file-tree.ts";
import { openCurrentCorpus, readCorpus } from "../../pipeline/sources/read-corpus.ts";
import type { Config } from "../../schemas/config.ts";
import type { Files } from "../support/estate.ts";
import { folderOf, writeFiles } from "../support/folders.ts";

const spec = (id: string, globs: string[], more = "") =>
  `---\nid: ${id}\nkind: spec\napplies_to: ${JSON.stringify(globs)}\n${more}---\n# ${id}\n`;
const termMap = (...terms: string[]) =>
  `\`\`\`yaml term-map\nentries:\n${terms.map((it) => `  - { ${it} }\n`).join("")}\`\`\`\n`;
const readIn = (root: string, names: string[], config: Config = {}) =>
  readCorpus(
    names.map((name) => ({ name, folder: join(root, name), tree: fileTree(join(root, name)) })),
    config,
  );
const read = (files: Files, config?: Config) =>
  readIn(
    folderOf(Object.fromEntries(Object.entries(files).map(([path, text]) => [`app/${path}`, text]))),
    ["app"],
    config,
  );

describe("globs", () => {
  it.each([
    ["src/*.ts", ["src/a.ts", "src/.hidden.ts"], ["src/a/b.ts", "lib/src/a.ts", "src/a.TS"]],
    ["src/**", ["src/a", "src/a/b.ts"], ["src", "srcs/a"]],
    ["./src/**/a?.ts", ["src/a1.ts", "src/x/y/a2.ts"], ["src/xa1.ts", "src/a/.ts"]],
    ["src\\**.ts", ["src/a.ts", "src/x/a.ts"], ["src/a.tsx"]],
    ["src", ["src"], ["src/a.ts"]],
    ["app/[id]/*.{ts,tsx}", ["app/[id]/page.{ts,tsx}"], ["app/i/page.{ts,tsx}", "app/[id]/page.ts"]],
    [`${"*a".repeat(40)}*b*`, [`${"a".repeat(40)}b`], ["a".repeat(200)]],
  ])("%s", (glob, hits, misses) => {
    expect([...hits, ...misses].filter(compileGlob(glob))).toEqual(hits);
  });

  it("match alike from the root and from inside a folder", () => {
    const globs = fc.array(fc.constantFrom("a", "b", "*", "**", "a*", "?", "**b", "a**"), {
      minLength: 1,
      maxLength: 4,
    });
    const paths = fc.array(fc.constantFrom("a", "b", "ab"), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(globs, paths, paths, (segments, above, below) => {
        const [glob, folder, path] = [segments.join("/"), above.join("/"), below.join("/")];
        expect(globsInside(folder, glob).some((rest) => compileGlob(rest)(path))).toBe(
          compileGlob(glob)(`${folder}/${path}`),
        );
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe("a corpus", () => {
  it("gives the closest glob of each document in force, for files that need not exist", () => {
    const corpus = read({
      ".island-slices.json":
        '{ "slices": [{ "name": "all", "root": "." }, { "name": "pay", "root": "src/pay" },], /* both */ }',
      "docs/specs/wide.md": spec("wide", ["**", "src/**"]),
      "docs/specs/two-stars.md": spec("two-stars", ["src/pay/*/*.ts"]),
      "docs/specs/one-star.md": spec("one-star", ["src/pay/card/*.ts"], "supersedes: spec:old\n"),
      "docs/specs/old.md": spec("old", ["src/**"]),
      "docs/specs/kept.md": spec("kept", ["**/*.ts"]),
      "docs/specs/proposal.md": spec("proposal", ["lib/**"], "status: draft\nsupersedes: kept\n"),
      "docs/specs/retired.md": spec("retired", ["src/**"], "status: deprecated\n"),
      "docs/archive/past.md": spec("past", ["src/**"]).replace("spec", "archive"),
      "src/pay/docs/specs/inner.md": spec("inner", ["card/**"]),
    });
    const hits = (repo: string, path: string) =>
      governing(corpus)({ repo, path }).map((it) => `${it.document.id} ${it.glob}`);
    expect(hits("app", "src/pay/card/new.ts")).toEqual([
      "one-star src/pay/card/*.ts",
      "inner card/**",
      "two-stars src/pay/*/*.ts",
      "wide src/**",
      "kept **/*.ts",
    ]);
    expect(hits("app", "card/a.cs")).toEqual(["wide **"]);
    expect(hits("other", "src/a.ts")).toEqual([]);
  });

  it("takes slices from above the repositories, reads none outside them, and parses the same from its files", async () => {
    const slices = ["api", "web/shop", "secret"].map((root) => ({ name: root.replace("/", "-"), root }));
    const root = folderOf({
      ".island-slices.json": JSON.stringify({ slices, source_globs: ["web/shop/app/**", "lib/**"] }),
      "api/.git/HEAD": "",
      "api/lib/a.ts": "",
      "api/docs/specs/a.md": spec("a", ["lib/**"]),
      "web/shop/docs/state/b.md": "How `app/page.tsx` stands.",
      "web/docs/specs/beside.md": spec("beside", []),
      "db/src/a.sql": "",
      "secret/docs/specs/c.md": spec("c", []),
    });
    const { files, ...corpus } = readIn(root, ["api", "db", "web"]);
    expect(corpus.slices.map((it) => [it.name, it.repo, it.path, ...it.sourceGlobs])).toEqual([
      ["api", "api", "", "web/shop/app/**", "lib/**"],
      ["web-shop", "web", "shop", "app/**"],
      ["db", "db", "", "src/**"],
    ]);
    expect(corpus.documents.map((it) => [it.id, it.kind, ...it.appliesTo])).toEqual([
      ["a", "spec", "lib/**"],
      ["b", "state", "app/page.tsx"],
    ]);
    expect(corpus.problems.map(({ code }) => code)).toEqual(["slice_not_read"]);
    expect(parseCorpus(files.toReversed())).toEqual(corpus);
    expect(JSON.stringify(files)).not.toContain(root);
    const current = await openCurrentCorpus(join(root, "api/lib"));
    expect([current.repo, current.corpus.documents.map(({ id }) => id)]).toEqual(["api", ["a"]]);
    writeFiles(root, { "throughline.json": '{ "repos": ["api", { "name": "front", "folder": "web" }, ".."] }' });
    const above = await openCurrentCorpus(root);
    expect(above.corpus.documents.map(({ repo, id }) => `${repo} ${id}`)).toEqual(["api a", "front b"]);
  });

  it("reads what it can beside bad files", () => {
    const aliases = Array.from({ length: 9 }, (_, n) => `k${n + 1}: &k${n + 1} [${`*k${n},`.repeat(9)}]\n`).join("");
    const root = folderOf({
      "outside.md": spec("outside", []),
      "app/.island-slices.json": "{\n oops",
      "app/docs/specs/wide.md": Buffer.from(`\uFEFF${spec("wide", ["a/**"]).replaceAll("\n", "\r\n")}`, "utf16le"),
      "app/docs/specs/colon.md": spec("colon", ["b/**"], "title: Orders: the rules\n"),
      "app/docs/specs/bomb.md": spec("bomb", [], `k0: &k0 x\n${aliases}`),
      "app/docs/specs/loop.md": spec("loop", [], "tags: &a [*a]\n"),
      "app/docs/specs/huge.md": "x".repeat(2 ** 20 + 1),
      "app/docs/specs/nested.md": ">".repeat(20_000),
      "app/docs/specs/README.md": "The specs.",
      "app/docs/specs/_drafts/d.md": spec("d", []),
      "app/docs/specs/_first.md": spec("first", []),
      "app/docs/guide.md": "---\ntitle: Guide\n---\nkind: spec",
      "app/docs/elsewhere.md": spec("elsewhere", []),
    });
    symlinkSync(join(root, "outside.md"), join(root, "app/docs/specs/link.md"));
    symlinkSync(root, join(root, "app/docs/state"), "junction");
    const { documents, problems } = readIn(root, ["app"]);
    expect(documents.map((it) => [it.id, ...it.appliesTo].join(" "))).toEqual([
      "elsewhere",
      "first",
      "bomb",
      "colon b/**",
      "loop",
      "nested",
      "wide a/**",
    ]);
    expect(problems.map((it) => `${it.path}:${it.line} ${it.code}`)).toEqual([
      ".island-slices.json:2 bad_slices_file",
      "docs/specs/bomb.md:2 bad_frontmatter",
      "docs/specs/colon.md:5 bad_frontmatter",
      "docs/specs/huge.md:null not_read",
      "docs/specs/link.md:null not_read",
      "docs/specs/loop.md:2 bad_frontmatter",
      "docs/specs/nested.md:1 too_deep",
      "docs/state:null not_read",
    ]);
  });

  it("finds sections outside fences and comments", () => {
    const body =
      "\n[a]: x\n[a]: y\n\n## One ##\n\n~~~\n## No\n~~~\n<!--\n## No\n-->\n\n### Deep\n- a\n\n  b\n\nTwo\n---\nend\n";
    expect(read({ "docs/specs/a.md": spec("a", []) + body }).documents[0]!.sections.map(Object.values)).toEqual([
      ["a", 1, 6, 27],
      ["One", 2, 11, 24],
      ["Deep", 3, 20, 24],
      ["Two", 2, 25, 27],
    ]);
  });

  it("takes terms and documents from each methodology, and from the configuration", () => {
    const { terms, documents } = read(
      {
        ".haft/specs/term-map.md": termMap("term: Order, domain: sales, definition: From haft"),
        ".haft/decisions/x.md": "---\nid: dec-1\nkind: DecisionRecord\ntitle: Use: queues\n---\nIn src/queue.ts.",
        "docs/_terms/term-map.md": termMap("term: order, definition: Loses", "term: Cart, definition: Native"),
        "CONTEXT.md":
          "**Cart** — Loses\n- **Line**: One product\n  of an order\n\n**Refund**:\nMoney back\n_Avoid_: return\n\n**Bold** words\n```\n**Code** — no\n```",
        "CONTEXT-MAP.md": "- [Billing](./src/billing/CONTEXT.md)",
        "src/billing/CONTEXT.md": "**Invoice** - A bill",
        "src/billing/docs/adr/0001-cash.md": "# Cash\n\n## Status\n\nSuperseded by ADR-0002\n",
        "src/billing/docs/adr/0002-cards.md": "# Cards\n**Status:** Accepted\nAfter [cash](./0001-cash.md).",
        "docs/superpowers/plans/plan.md":
          "Edit `app/[id]/page.tsx:12-14`, (src/a.ts), **src/b.cs** and [c](../../../src/c.ts#L3).\nNot https://x.test/a/b.js, /etc/a.conf, ../../../../up/a.ts, and/or, Node.js/Next.js or v1/2.0.",
        "rfcs/one.md": "# One",
        "rfcs/.env": "KEY=1",
      },
      { docs: { adapters: [{ name: "rfc", documents: [{ files: ["rfcs/*"], kind: "decision" }] }] } },
    );
    expect(terms.map((it) => `${it.term}|${it.domain}|${it.definition}|${it.adapter}|${it.line}`)).toEqual([
      "Order|sales|From haft|haft|3",
      "Cart|null|Native|docs-native|4",
      "Line|null|One product of an order|grill-with-docs|2",
      "Refund|null|Money back|grill-with-docs|5",
      "Invoice|null|A bill|grill-with-docs|1",
    ]);
    expect(
      documents.map((it) =>
        [it.id, it.kind, it.adapter, it.title, it.status, it.supersededBy, ...it.appliesTo].filter(Boolean).join("|"),
      ),
    ).toEqual([
      "dec-1|decision|haft|Use: queues|src/queue.ts",
      "context-map|term|grill-with-docs|CONTEXT-MAP.md|src/billing/CONTEXT.md",
      "context|term|grill-with-docs|CONTEXT.md",
      "plan|decision|superpowers|plan.md|app/[id]/page.tsx|src/a.ts|src/b.cs|src/c.ts",
      "one|decision|rfc|One",
      "billing-context|term|grill-with-docs|CONTEXT.md",
      "0001-cash|decision|grill-with-docs|Cash|superseded|0002-cards",
      "0002-cards|decision|grill-with-docs|Cards|accepted",
    ]);
  });
});
