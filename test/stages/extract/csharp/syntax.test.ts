import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { run as runRazor } from "../../../../pipeline/stages/extract/razor/worker-entry.ts";
import { boundCSharp, usesIn } from "../../merge/csharp/bound-csharp.ts";
import { factsOf, outline, print } from "./print-facts.ts";
import { DECLARATIONS, EXPRESSIONS, STATEMENTS } from "./samples.ts";

const membersOf = (text: string) => factsOf(text).root.types[0]?.members ?? [];

test.each(Object.entries(EXPRESSIONS))("expressions: %s", (_, rows) => {
  const read = rows.map(([code]) => {
    const { root, errors } = factsOf(`class A { object a = ${code}; }`);
    return [code, errors.length > 0 ? "does not parse" : print(root.types[0]?.members[0]?.value)];
  });
  expect(read).toEqual(rows);
});

test("statements read the same in a method and at the top of a file", () => {
  for (const [code, printed] of STATEMENTS) {
    const [inside, top] = [factsOf(`class A { void F() { ${code} } }`), factsOf(`using B;\n${code}\nrecord C;`)];
    expect([...inside.errors, ...top.errors], code).toEqual([]);
    expect(print(inside.root.types[0]?.members[0]?.body)).toBe(`{${printed}}`);
    expect(print(top.statements)).toBe(`{${printed}}`);
    expect(outline(top.root)).toEqual(["using B", "class C"]);
  }
});

test("declarations", () => {
  const { root, errors, attributes } = factsOf(DECLARATIONS);
  expect(errors).toEqual([]);
  expect(attributes.map((it) => it.type.name)).toEqual(["C", "D"]);
  expect(outline(root)).toEqual([
    "global using static A.B",
    "using Pair (int A, int B)",
    "namespace Shop.Api",
    "[E] [G<int>] sealed partial class H<T:L, U> : J : K<T>",
    "  primary constructor H(int a) base(a) {}",
    "  const field int A = 1",
    "  const field int B = 2",
    "  required property (int, M) C {?{(field = value)}} = default()",
    "  event N D",
    "  event N E",
    "  event N F of K<T> {?{{a()}}; ?{{}}}",
    "  static unsafe field object g",
    "  property int this[](int i, params int[] rest) return(b)",
    "  partial constructor H() this(1) {}",
    "  method ~H() return(c())",
    "  [O] async method Task<V> Run<V:T>(this V v, string? s = null) of global.P.Q<T> return(await(v))",
    "  static method H operator >>>(H a, int b) return(a)",
    "  static method H operator checked -(H a) return(a)",
    "  method void operator +=(int a) {}",
    "  static method bool operator true(H a) return(true)",
    "  static method List<int> explicit operator List<int>(H a) return(null)",
    "  new partial method void file()",
    "  delegate int R<W>(W w)",
    "  readonly ref partial struct S",
    "    fixed field byte bytes",
    "file class T : U",
    '  primary constructor T(int A, string C = "") base(A) {}',
    "  [B] positional property string C",
    "  property int A return(1)",
    "struct V",
    "interface W",
    "  static abstract property int X",
    "enum Y : byte",
    "  [Z] enum_member A = (1 << 2)",
    "  enum_member B",
    "static class Extensions",
    "  property bool IsEmpty<T:A> on List<T> return(true)",
    "  static method void Fill<T:A>(this List<T> list, T item) {}",
    "  static method Guid Next() on Guid return(default())",
  ]);
});

test("a hash ignores layout, and metrics count what branches", () => {
  const [plain, spread, other, counted] = [
    "int[] F() => new[] { 1, 2 };",
    "int [ ] F ( ) // a\n => new[] {\n#pragma warning disable\n1, /* b */ 2,\n};",
    "int[] F() => new[] { 1, 3 };",
    "void F(int? a) { if (b?.C ? d : e) do { } while (f); try { _ = g switch { 1 => h => 2, _ => 3 }; } catch { } }",
  ].map((member) => membersOf(`class A { ${member} }`)[0]);
  expect(spread?.hash).toBe(plain?.hash);
  expect(other?.hash).not.toBe(plain?.hash);
  expect(counted?.metrics).toEqual({ branches: 4, loops: 1, catches: 1 });
});

describe("broken code", () => {
  test.each([
    ["a missing operand", "var a = 1 + ;", "{first(); last()}"],
    ["a missing semicolon", "var a = b()", "{first(); (%a = b()); last()}"],
    ["an open parenthesis", "a(b, c;", "{first(); last()}"],
    ["an open string", 'a("b);', "{first(); last()}"],
    ["an open hole", 'a($"{b");', "{first(); last()}"],
    ["a stray character", "a ` b;", "{first(); last()}"],
    ["a broken condition", "if (a b) { c(); }", "{first(); {c()}; last()}"],
    ["a broken initialiser", "a(new B { C = , D = 1 });", "{first(); last()}"],
    ["a broken statement in a lambda", "a(() => { b(; c(); });", "{first(); a(fn() {c()}); last()}"],
  ])("%s costs no other statement", (_, code, body) => {
    const { root, errors } = factsOf(`class A {\nvoid F() {\nfirst();\n${code}\nlast();\n}\nvoid G() { }\n}\nclass B;`);
    expect(errors).toEqual([4]);
    expect(outline(root)).toEqual(["class A", `  method void F() ${body}`, "  method void G() {}", "class B"]);
  });

  test.each([
    ["a broken signature", "void F(int a b) { c(); }", []],
    ["an open parameter list", "void F( { c(); }", []],
    ["a missing brace", "void F() { if (a) { b(); }", ["  method void F() {if(a, {b()})}"]],
    ["a brace too many", "void F() { }\n    }", ["  method void F() {}"]],
    ["an open property", "int P { get; set;", ["  property int P"]],
    ["a property never opened", "int P get; set; }", []],
    ["a type never opened", "class C public int d; }", ["  class C", "    field int d"]],
    ["a broken list of bases", "class C : , D { int e; }", ["  class C", "    field int e"]],
  ])("%s costs no other member", (_, code, kept) => {
    const { root, errors } = factsOf(`class A\n{\n    ${code}\n    public void G() { }\n}\nclass B;`);
    expect(errors).toEqual([2 + code.split("\n").length]);
    expect(outline(root).toSorted()).toEqual(["class A", ...kept, "  method void G() {}", "class B"].toSorted());
  });

  const SHAPES: Record<string, (count: number) => string> = {
    parentheses: (count) => `_ = ${"(".repeat(count)}1${")".repeat(count)};`,
    calls: (count) => `${"H(".repeat(count)}1${")".repeat(count)};`,
    lambdas: (count) => `_ = ${"a => ".repeat(count)}1;`,
    sums: (count) => `_ = ${'"a" + '.repeat(count)}"b";`,
    chains: (count) => `this${".I()".repeat(count / 2)};`,
    branches: (count) => `${"if (true) H(1); else ".repeat(count)};`,
    blocks: (count) => "{".repeat(count) + "}".repeat(count),
    strings: (count) => `_ = ${'$"{'.repeat(count)}1${'}"'.repeat(count)};`,
    patterns: (count) => `_ = 1 is ${"not ".repeat(count)}1;`,
  };

  test("code is bound up to the limit of depth, and named beyond it", async () => {
    const fileOf = (name: string, code: string) =>
      `class ${name} {\nvoid F() { ${code}\nG(); }\nvoid G() { } int H(int a) => a; ${name} I() => this; }`;
    const files = Object.entries(SHAPES).flatMap(([name, shape]) => [
      [`shop/${name}Near.cs`, fileOf(`${name}Near`, shape(480))],
      [`shop/${name}Far.cs`, fileOf(`${name}Far`, shape(20_000))],
    ]);
    const bound = await boundCSharp(Object.fromEntries(files));
    expect(bound.diagnostics.map(({ file, line, code }) => `${file}:${line} ${code}`).toSorted()).toEqual(
      Object.keys(SHAPES)
        .map((name) => `shop/${name}Far.cs:2 too_deep`)
        .toSorted(),
    );
    for (const name of Object.keys(SHAPES).flatMap((it) => [`${it}Near`, `${it}Far`]))
      expect(usesIn(bound, `${name}.F`).at(-1)).toBe(`calls ${name}#G().`);
  });

  test("a Razor file that is nested too deeply is refused by name", () => {
    for (const text of ["@if (a) {".repeat(20_000), `@(${'$"{'.repeat(20_000)}`])
      expect(() => runRazor({ text })).toThrow("nested more than 500 deep");
  });

  const VALID = [
    DECLARATIONS,
    ...STATEMENTS.map(([code]) => code),
    ...Object.values(EXPRESSIONS).flatMap((rows) => rows.map(([code]) => `class A { object a =\n${code};\n}`)),
  ];
  const pieces = [...new Set(VALID.join(" ").match(/\w+|\s|[^]/g)), '"""', '$"', '@"', "/*", "\n#if A\n", "\uD800"];
  const piece = fc.constantFrom(...pieces);
  const edit = fc.tuple(fc.nat(), fc.nat(6), fc.oneof(piece, fc.constant("")));
  const mutated = fc
    .tuple(fc.constantFrom(...VALID), fc.array(edit, { minLength: 1, maxLength: 4 }))
    .map(([text, edits]) =>
      edits.reduce((result, [seed, length, inserted]) => {
        const at = seed % (result.length + 1);
        return result.slice(0, at) + inserted + result.slice(at + length);
      }, text),
    );
  const shuffled = fc.array(piece, { maxLength: 80, size: "max" }).map((parts) => parts.join(" "));

  test("any text is read to its end, with its errors on lines that it has", () => {
    const check = (text: string) => {
      const lines = text.split("\n").length;
      for (const facts of [factsOf(text), runRazor({ text: `@{${text}}` })])
        expect(facts.errors.filter((line) => !(line >= 1 && line <= lines))).toEqual([]);
    };
    fc.assert(fc.property(fc.oneof(mutated, shuffled, fc.string({ unit: "binary" })), check), {
      seed: 1,
      numRuns: 2000,
    });
  });

  test("a text that lacks one of its brackets is always reported", () => {
    const texts = VALID.filter((text) => !/["'#]/.test(text)).concat(DECLARATIONS.replace(/^#.*/gm, ""));
    const unreported = texts
      .flatMap((text) =>
        [...text.matchAll(/[()[\]{}]/g)].map(({ index }) => `${text.slice(0, index)} ${text.slice(index + 1)}`),
      )
      .filter((text) => factsOf(text).errors.length === 0);
    expect(unreported).toEqual([]);
  });
});
