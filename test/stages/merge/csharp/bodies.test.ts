import { expect, test } from "vitest";
import { boundCSharp, declarations, declared, short, show, showType } from "./bound-csharp.ts";

async function body(members: string, rest = "") {
  return show(declared(await boundCSharp(`${rest} class A { ${members} }`), "A.Run").body);
}

test("a library call keeps its receiver's type, its type arguments and its strings", async () => {
  expect(
    await body(`async Task Run(string name, IServiceCollection services) {
      using var db = new SqlConnection();
      await db.QueryAsync<A>($"[{name}].\\"{{x}}\\"" + @"a""b", new { name, Id = 1 }, commandType: CommandType.StoredProcedure);
      services.AddScoped<IA, A>(); }`),
  ).toBe(
    '{ $db = new SqlConnection(); $db.QueryAsync<A>{SqlConnection}("[" + $name + "].\\"{x}\\"" + "a\\"b", ' +
      "{name: $name, Id: 1}, CommandType.StoredProcedure{CommandType}); $services.AddScoped<IA,A>{IServiceCollection}() }",
  );
});

test("the estate's extension takes its receiver as an argument, with inferred type arguments", async () => {
  const rest = "static class X { public static T Keep<T>(this List<T> items) => items[0]; }";
  expect(await body("List<A> all; void Run() => all.Keep();", rest)).toBe("return Keep<A>{X}(this.all{A})");
});

test("a switch is a chain of tests, and loops may not run", async () => {
  expect(
    await body(`void Run(string s, int[] all) {
      switch (s) { default: s = "z"; break; case "a": case "b": s += "c"; break; }
      foreach (var n in all) Local(n);
      void Local(int k) {} }`),
  ).toBe(
    '{ $Local = (k) => {  }; if (||(==($s, "a"), ==($s, "b"))) { $s += "c" } else { $s = "z" }; ?{ $n = $all[]; $Local($n) } }',
  );
});

test("constructors start with the one they call, and a record assigns its properties", async () => {
  const bound = await boundCSharp(`class Base { protected Base() {} protected Base(string table) {} }
    class Plain : Base { public Plain() { } } record Row(string Name) : Base(Name + "s");`);
  expect(show(declared(bound, "Plain.Plain").body)).toBe("{ base.constructor{Base}() }");
  expect(show(declared(bound, "Row.Row").body)).toBe('{ base.constructor{Base}($Name + "s"); this.Name{Row} = $Name }');
});

test("members use a primary constructor's slots", async () => {
  const bound = await boundCSharp(
    "interface I { void Go(); } class A(I first, I second) { I first = first; void Run() => second.Go(); }",
  );
  const [first, second] = declared(bound, "A.A").parameters ?? [];
  expect(declared(bound, "A.first").value).toMatchObject({ kind: "local", slot: first?.slot });
  expect(declared(bound, "A.Run").body).toMatchObject({
    value: { callee: { on: { kind: "local", slot: second?.slot }, target: "cs shop/shop I#Go()." } },
  });
  expect(first?.slot).not.toBe(second?.slot);
});

test("top-level statements are the file's body, and attributes keep their arguments", async () => {
  const bound = await boundCSharp(`Console.WriteLine(args[0]);
    class A { const string Path = "x"; [HttpGetAttribute(Path, Name = nameof(Run))] void Run([FromBody] int id) {} }`);
  expect(show(declared(bound, "A.cs").body)).toBe("{ Console.WriteLine{Console}($args[0]) }");
  const { attributes = [], parameters = [] } = declared(bound, "A.Run");
  expect(attributes.map((it) => [it.type.name, it.args.map(show), it.names])).toEqual([
    ["HttpGet", ["Path{A}", '"Run"'], [null, "Name"]],
  ]);
  expect(parameters[0]?.attributes?.map((it) => it.type.name)).toEqual(["FromBody"]);
});

test("a type says which member answers for each contract", async () => {
  const bound = await boundCSharp(`
    interface IStore<T> { void Save(T item); void Save(string text); void Drop(); } class Order {}
    class Store<T> { public virtual void Save(T item) {} public void Save(string text) {} public void Drop() {} }
    class Orders : Store<Order>, IStore<Order> { public override void Save(Order item) {} void IStore<Order>.Drop() {} }`);
  const { overrides = [], bases = [] } = declared(bound, "Orders");
  expect(bases.map(showType)).toEqual(["Store<Order>", "IStore<Order>"]);
  expect(overrides.map((it) => `${short(it.member)} ${short(it.contract)}`)).toEqual([
    "Orders#Save(Order). Store`1#Save(T).",
    "Orders#Save(Order). IStore`1#Save(T).",
    "Store`1#Save(string). IStore`1#Save(string).",
    "Orders#IStore<Order>.Drop(). IStore`1#Drop().",
  ]);
});

test("ids are unique, and layout and comments change neither id nor hash", async () => {
  const source = `namespace S.T; class A { A() {} static A() {} void F(X.B b) { Go(1); } void F(Y.B b) {} int this[int i] => i; class N<T> {} }`;
  const read = async (text: string) => declarations(await boundCSharp(text)).map((it) => [short(it.id), it.hash]);
  const before = await read(source);
  expect(before.map(([id]) => id)).toEqual([
    "A.cs/",
    "S/T/A#",
    "S/T/A#.ctor().",
    "S/T/A#.cctor().",
    "S/T/A#F(B).",
    "S/T/A#F(Y.B).",
    "S/T/A#this[](int).",
    "S/T/A#N`1#",
  ]);
  expect(await read(source.replaceAll("{", "\n{ // note\n"))).toEqual(before);
  const after = await read(source.replace("Go(1)", "Go(2)"));
  expect(after.filter(([, hash], index) => hash !== before[index]?.[1]).map(([id]) => id)).toEqual(["S/T/A#F(B)."]);
});
