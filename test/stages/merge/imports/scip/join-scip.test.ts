import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openHost } from "../../../../../pipeline/host/open-host.ts";
import { runQuery } from "../../../../../pipeline/query/registry.ts";
import { enrich } from "../../../../../pipeline/stages/enrich/enrich.ts";
import { extractWith } from "../../../../../pipeline/stages/extract/extract.ts";
import { readScip } from "../../../../../pipeline/stages/extract/imports/scip/read-scip.ts";
import { IMPORT_READERS } from "../../../../../pipeline/stages/extract/imports/import-readers.ts";
import { joinImports } from "../../../../../pipeline/stages/merge/imports/join-imports.ts";
import { parseSymbol } from "../../../../../pipeline/stages/merge/imports/scip/parse-symbol.ts";
import { merge } from "../../../../../pipeline/stages/merge/merge.ts";
import { findOrphans } from "../../../../../pipeline/stages/reachability/orphans/find-orphans.ts";
import { inputTables } from "../../../../../pipeline/stages/write/input-tables.ts";
import { UserError } from "../../../../../schemas/user-error.ts";
import { estateOfFolders, type Files, runJob } from "../../../../support/estate.ts";
import { folderOf } from "../../../../support/folders.ts";
import { edgesOf, namesOf, reachedFrom } from "../../../../support/graph-text.ts";
import { publishTables } from "../../../../support/publish-estate.ts";
import { indexOf, type Marked, unmarked } from "./index-of.ts";

/** `today` holds the files that differ from what was indexed. */
async function build(documents: readonly Marked[], today: Files = {}, below = "") {
  const sources = documents.map(({ path, marked }) => [`app/${below}${path.replaceAll("\\", "/")}`, unmarked(marked)]);
  const index = indexOf(documents, `file:///C:/ci/${encodeURI(below)}`);
  const folder = folderOf({ ...Object.fromEntries(sources), ...today, "app/index.scip": index });
  const config = { imports: [{ repo: "app", kind: "scip" as const, path: "index.scip" }] };
  const read = await estateOfFolders([join(folder, "app")], config);
  const { estate, bound, rows } = await joinImports(
    {
      estate: read,
      bound: merge(read, await extractWith(read, runJob), config),
    },
    IMPORT_READERS,
  );
  const { graph } = enrich(estate, bound, config);
  const counts = rows
    .map(({ item, outcome, reason, count }) => `${item} ${outcome} ${reason ?? "-"} ${count}`)
    .toSorted();
  const changed = bound.diagnostics.filter(({ code }) => code === "changed_since_indexed").map(({ file }) => file);
  const host = async () => openHost(await publishTables({ ...graph, ...inputTables(estate, bound, graph, config) }));
  return { graph, bound, counts, changed, host };
}

const STORES: Marked = {
  path: "stores.ts",
  marked: `export class «Disk=Disk#» { «save=Disk#save().»() { fetch("/disk"); } }
export class «Cloud=Cloud#» { «save=Cloud#save().»() {} «drop=Cloud#drop().»() {} }
export function «log=log().»() {}
`,
};
const MAIN: Marked = {
  path: "main.ts",
  marked: `import { «Disk>Disk#», «log>log().» as «note>log().» } from "./stores";
export function «wrong=wrong().»(«it=wrong().(it)»: «Disk>Disk#») { «it>wrong().(it)».«save>Cloud#save().»(); }
export function «untyped=untyped().»(«it=untyped().(it)»: any) { «it>untyped().(it)».«drop>Cloud#drop().»(); }
export function «library=library().»(«it=library().(it)»: «Disk>Disk#») { «it>library().(it)».«save>lib:Db#save().»(); }
export function «right=right().»() { «note>log().»(); const «log=local 0» = 1; return «log>local 0»; }
`,
};

test("an index overrules the binder on the same symbols, and traces follow it", async () => {
  const { graph, counts, host } = await build([STORES, MAIN, MAIN]);
  expect(namesOf(graph, "method", "class")).toEqual(["Cloud", "Cloud.drop", "Cloud.save", "Disk", "Disk.save"]);
  expect(edgesOf(graph, "calls", "dispatches")).toEqual([
    "right -calls-> log",
    "untyped -calls-> Cloud.drop",
    "wrong -calls-> Cloud.save",
  ]);
  expect(["wrong", "untyped", "library"].map((it) => reachedFrom(graph, it, ["method"]))).toEqual([
    ["Cloud.save"],
    ["Cloud.drop"],
    [],
  ]);
  expect(new Set(graph.edges.map(({ rule }) => rule))).toEqual(new Set(["scip"]));
  expect(graph.gaps.map(({ kind }) => kind)).toEqual(["request"]);
  expect(counts.filter((it) => /^(document|reference (kept|merged overruled))/.test(it))).toEqual([
    "document dropped repeated_document 1",
    "document merged - 2",
    "reference kept - 2",
    "reference merged overruled 2",
  ]);
  const opened = await host();
  const found = await runQuery("reference_set", { anchor: "log" }, opened);
  expect([found.truth, found.marks]).toEqual(["compiler", { bound_here: 2, bound_elsewhere: 2 }]);
  expect(await runQuery("blast_radius_diff", { anchor: "Cloud.save" }, opened)).toMatchObject({
    truth: "compiler",
    recall: 1,
  });
});

test("a changed file falls back to the binder, and an answer that it touches is not the compiler's", async () => {
  const { graph, changed, host } = await build([STORES, MAIN], { "app/main.ts": `\n${unmarked(MAIN.marked)}` });
  expect(changed).toEqual(["app/main.ts"]);
  expect(edgesOf(graph, "calls")).toEqual([
    "library -calls-> Disk.save",
    "right -calls-> log",
    "wrong -calls-> Disk.save",
  ]);
  const opened = await host();
  const truths = ["log", "Cloud.drop", "Cloud"].map(
    async (anchor) => (await runQuery("reference_set", { anchor }, opened)).truth,
  );
  expect(await Promise.all(truths)).toEqual(["lexical", "lexical", "compiler"]);
});

const SHAPES: Marked = {
  path: "pkg\\shapes.py",
  marked: `class «Shape=s/Shape#»:
    def «__init__=s/Shape#__init__().»(self):
        self.«size=s/Shape#size.» = «helper>s/helper().»()

    def «area=s/Shape#area().»(self):
        pass

class «Square=s/Square#»(«Shape>s/Shape#»):
    def «area=s/Square#area().»(self): ...
    def «area>s/Square#area().»(self):
        return «helper>s/helper().»()

class «Field=s/Field#»:
    def «area=s/Field#area().»(self): ...

def «helper=s/helper().»():
    «x=local 0» = 1
    return «x>local 0»
`,
  implemented: { "s/Square#": "s/Shape#", "s/Square#area().": "s/Shape#area()." },
};
const TOTAL: Marked = {
  path: "total.py",
  marked: `from pkg.shapes import «Square>s/Square#», «helper>s/helper().»

def «total=t/total().»(shape, other):
    «y=local 0» = other.helper()  # helper
    return shape.«area>s/Shape#area().»()

def «make=t/make().»():
    return «Square>s/Square#»()
`,
};

test("another language gets declarations, calls, inheritance and dispatch, from a root below the repository's", async () => {
  const decoy = { "app/other/pkg/shapes.py": "pass\n", "app/other/total.py": "pass\n" };
  const { graph, bound, host } = await build([SHAPES, TOTAL], decoy, "my sérvice/");
  expect(graph.symbols.map(({ id, kind }) => `${kind} ${id.replace("scip app my sérvice/", "")}`)).toEqual([
    "file pkg/shapes.py/",
    "class pkg/shapes.py/Field#",
    "method pkg/shapes.py/Field#area().",
    "class pkg/shapes.py/Shape#",
    "constructor pkg/shapes.py/Shape#__init__().",
    "method pkg/shapes.py/Shape#area().",
    "field pkg/shapes.py/Shape#size.",
    "class pkg/shapes.py/Square#",
    "method pkg/shapes.py/Square#area().",
    "function pkg/shapes.py/helper().",
    "file total.py/",
    "function total.py/make().",
    "function total.py/total().",
  ]);
  expect(edgesOf(graph, "calls", "constructs", "inherits", "overrides", "dispatches")).toEqual([
    "Shape.__init__ -calls-> helper",
    "Square -inherits-> Shape",
    "Square.area -calls-> helper",
    "Square.area -overrides-> Shape.area",
    "make -calls-> Shape.__init__",
    "make -constructs-> Square",
    "total -calls-> Shape.area",
    "total -dispatches-> Square.area (inferred)",
  ]);
  expect(graph.edges.filter(({ rule }) => !rule.startsWith("scip"))).toEqual([]);
  expect(graph.gaps.map(({ name, line, reason }) => `${name}:${line} ${reason}`)).toEqual(["helper:4 not_indexed"]);
  expect(findOrphans(graph, bound).findings).toEqual([]);
  // The two files that no index covers could use it.
  expect((await runQuery("reference_set", { anchor: "make" }, await host())).truth).toBe("lexical");
});

test("a call on an interface goes on to its implementations, and overloads stay apart without their numbers", async () => {
  const marked = `interface «Store=p/Store#» {
  void «put=p/Store#put().»(int a);
  void «put=p/Store#put(+1).»(String a);
}
class «Disk=p/Disk#» implements «Store>p/Store#» {
  public void «put=p/Disk#put().»(int a) {}
  public void «put=p/Disk#put(+1).»(String a) {}
}
class «App=p/App#» {
void «run=p/App#run().»(«Store>p/Store#» store) {
store.«put>p/Store#put(+1).»("a");
}
}
`;
  const implemented = {
    "p/Disk#": "p/Store#",
    "p/Disk#put().": "p/Store#put().",
    "p/Disk#put(+1).": "p/Store#put(+1).",
  };
  const { graph } = await build([
    {
      path: "App.java",
      marked,
      implemented,
      kinds: { "p/Store#": 21 },
      typedRanges: true,
      ends: { "p/App#run().": 12 },
    },
  ]);
  const id = (symbol: number) => graph.symbols[symbol].id.replace("scip app App.java/", "");
  expect(
    graph.edges.filter(({ runs }) => runs).map((it) => `${id(it.source)} ${it.relation} ${id(it.target)}`),
  ).toEqual(["App#run(). dispatches Disk#put(String a).", "App#run(). calls Store#put(String a)."]);
  expect(edgesOf(graph, "implements")).toEqual(["Disk -implements-> Store", "Disk.put -implements-> Store.put"]);
});

test("a class with several bases answers for each, and looks up members and constructors in order", async () => {
  const marked = `class «Base=Base#»:
    def «__init__=Base#__init__().»(self): ...
    def «load=Base#load().»(self): ...
    def «save=Base#save().»(self): ...
class «Left=Left#»(«Base>Base#»):
    def «load=Left#load().»(self): ...
class «Right=Right#»(«Base>Base#»):
    def «load=Right#load().»(self): ...
    def «save=Right#save().»(self): ...
class «Closer=Closer#»:
    def «__init__=Closer#__init__().»(self): ...
    def «close=Closer#close().»(self): ...
class «Both=Both#»(«Left>Left#», «Right>Right#», «Closer>Closer#»):
    def «close=Both#close().»(self): ...
class «Apart=Apart#»:
    def «close=Apart#close().»(self): ...
def «loads=loads().»(it): it.«load>Base#load().»()
def «saves=saves().»(it): it.«save>Base#save().»()
def «closes=closes().»(it): it.«close>Closer#close().»()
def «makes=makes().»(): «Both>Both#»()
`;
  const implemented = {
    "Left#": "Base#",
    "Left#load().": "Base#load().",
    "Right#": "Base#",
    "Right#load().": "Base#load().",
    "Right#save().": "Base#save().",
    "Both#": ["Left#", "Right#", "Closer#"],
    "Both#close().": "Closer#close().",
  };
  const { graph } = await build([{ path: "a.py", marked, implemented }]);
  // Only a Both is ever made, so what it runs is inferred, and the rest is possible.
  expect(edgesOf(graph, "inherits", "calls", "dispatches")).toEqual([
    "Both -inherits-> Closer",
    "Both -inherits-> Left",
    "Both -inherits-> Right",
    "Left -inherits-> Base",
    "Right -inherits-> Base",
    "closes -calls-> Closer.close",
    "closes -dispatches-> Both.close (inferred)",
    "loads -calls-> Base.load",
    "loads -dispatches-> Left.load (inferred)",
    "loads -dispatches-> Right.load (possible)",
    "makes -calls-> Base.__init__",
    "saves -calls-> Base.save",
    "saves -dispatches-> Right.save (inferred)",
  ]);
});

test("offsets in any encoding, stated or not, give the same columns, and each kind of edit is noticed", async () => {
  const source = (name: string) => `def «${name}=${name}().»():\n    return "é🚀" + «${name}>${name}().»()\n`;
  const encoded = (["utf8", "utf16", "utf32"] as const).flatMap((encoding) =>
    [true, false].map((stated) => ({
      path: `${encoding}_${stated}.py`,
      marked: source(`${encoding}_${stated}`),
      encoding,
      stated,
    })),
  );
  const edits: Record<string, (text: string) => string> = {
    appended: (text) => `${text}def more():\n    pass\n`,
    comment: (text) => `${text}# fine\n`,
    cut: (text) => text.split("\n")[0],
    held: (text) => text.replace("é", "e"),
    renamed: (text) => text.replace("+ renamed", "+ altered"),
    saved: (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    shifted: (text) => text.replace("return", "return  "),
  };
  const edited = Object.keys(edits).map((name) => ({
    path: `${name}.py`,
    marked: source(name),
    withText: name === "held" || name === "saved",
  }));
  const today = Object.fromEntries(
    Object.entries(edits).map(([name, edit]) => [`app/${name}.py`, edit(unmarked(source(name)))]),
  );
  const { graph, changed } = await build([...encoded, ...edited], today);
  expect(changed).toEqual(["appended", "cut", "held", "renamed", "shifted"].map((name) => `app/${name}.py`));
  expect(graph.evidence.map(({ line, col }) => `${line}:${col}`)).toEqual(Array(8).fill("2:20"));
  expect(new Set(graph.gaps.map(({ reason }) => reason))).toEqual(new Set(["changed_since_indexed"]));
});

test("symbols are read with their escapes", () => {
  expect(parseSymbol("a  b npm my  app 1.0 src/`a b``.ts`/Box#[T]get(+1).(key)")).toEqual({
    isLocal: false,
    package: "my app",
    descriptors: [
      { name: "src", suffix: "namespace" },
      { name: "a b`.ts", suffix: "namespace" },
      { name: "Box", suffix: "type" },
      { name: "T", suffix: "type_parameter" },
      { name: "get", suffix: "method" },
      { name: "key", suffix: "parameter" },
    ],
  });
});

test("the reader takes any chunks, and refuses other bytes by saying what it looked for", () => {
  const index = indexOf([STORES, MAIN]);
  const read = (...chunks: Uint8Array[]) => readScip({ chunks: () => chunks });
  expect(read(...Array.from(index, (byte) => Uint8Array.of(byte)))).toEqual(read(index));
  expect(() => read()).toThrow("no document");
  expect(() => read(index.subarray(0, -3))).toThrow("ends in the middle");
  expect(() => read(Buffer.from('{"documents":[]}'))).toThrow("not a whole SCIP index");
  expect(() => read(Uint8Array.of(0x12, 0xff, 0xff, 0xff, 0xff, 0x07))).toThrow("256 MB");
  const outcome = (at: number, byte: number) => {
    try {
      return read(index.with(at, byte)).documents.length > 0;
    } catch (error) {
      return error instanceof UserError;
    }
  };
  fc.assert(fc.property(fc.nat(index.length - 1), fc.nat(255), outcome), { seed: 1, numRuns: 300 });
});
