import { expect, test } from "vitest";
import { boundCSharp, usesIn } from "./bound-csharp.ts";

const MODEL = `
class Order { public int Id { get; set; } public Line[] Lines; public void Ship() {} }
class Line { public int Id; public decimal Price; }
class Decoy { public int Id; public decimal Price; public void Ship() {} public void Send() {} }
`;

/** The calls and member uses of `Run`, without the types that it names. */
async function run(members: string, rest = "") {
  const bound = await boundCSharp(`${MODEL} ${rest} class A { ${members} }`);
  return usesIn(bound, "A.Run").filter((use) => !/^references \S+#$/.test(use));
}

test("namesakes get no edge: a method, a parameter and a property named Task", async () => {
  const uses = await run(
    `Mailer mailer; Order Task { get; } void Send() {}
     void Run(Action Send) { mailer.Send(); Send(); Task.Ship(); }`,
    "class Mailer { public void Send() {} }",
  );
  expect(uses).toEqual(["references A#mailer.", "calls Mailer#Send().", "references A#Task.", "calls Order#Ship()."]);
});

test("a name that is both a property and its type means the type before a static member", async () => {
  const bound = await boundCSharp(`enum Color { Red } class A { Color Color; void Run() { Color = Color.Red; } }`);
  expect(usesIn(bound, "A.Run")).toEqual(["references A#Color.", "references Color#", "references Color#Red."]);
});

test("overloads are told apart by count, names, types and nullability", async () => {
  const uses = await run(`
    void F(int a) {} void F(long a) {} void F(int? a) {} void F(string a, bool b = true) {} void F(Order o) {}
    void F(object o) {} void F(params Line[] lines) {} void F<T>(List<T> items) {}
    void Run(int? n) { F(1); F(1L); F(n); F(b: false, a: "x"); F(new Order()); F(new Decoy()); F(null, null); F(new List<int>()); }`);
  expect(uses.filter((use) => use.startsWith("calls")).map((use) => use.slice(8))).toEqual([
    "F(int).",
    "F(long).",
    "F(int?).",
    "F(string,bool).",
    "F(Order).",
    "F(object).",
    "F(Line[]).",
    "F`1(List<T>).",
  ]);
});

test("overloads that a library's value cannot tell apart are candidates", async () => {
  const uses = await run("void F(int a) {} void F(string a) {} void F() {} void Run() { F(Library.Value); }");
  expect(uses).toEqual(["calls A#F(int). possible", "calls A#F(string). possible"]);
});

test("lambdas are typed through LINQ, await, Entity Framework and query syntax", async () => {
  const uses = await run(`async Task Run(DbSet<Order> orders) {
    var found = await orders.Include(o => o.Lines).ThenInclude(l => l.Price).ToListAsync();
    found.GroupBy(o => o.Id).Select(g => new { Last = g.Last() }).First().Last.Ship();
    var prices = from o in found from l in o.Lines select l.Id; }`);
  expect(uses).toEqual([
    "references Order#Lines.",
    "references Line#Price.",
    "references Order#Id.",
    "calls Order#Ship().",
    "references Order#Lines.",
    "references Line#Id.",
  ]);
});

test("patterns, tuples, out variables and constraints give types", async () => {
  const uses = await run(`void Run<T>(object x, T t, Dictionary<int, Line> lines) where T : Order {
    if (x is Order { Lines: [var first] } o && first.Price > 0) o.Ship();
    var (line, order) = (lines[0], t); order.Ship();
    foreach (var (key, value) in lines) _ = value.Id;
    if (lines.TryGetValue(1, out var l)) _ = l.Price; }`);
  expect(uses).toEqual([
    "references Order#Lines.",
    "references Line#Price.",
    "calls Order#Ship().",
    "calls Order#Ship().",
    "references Line#Id.",
    "references Line#Price.",
  ]);
});

test("target-typed new, initialisers, nameof and method groups", async () => {
  const uses = await run(`void Take(Order o) {} void Take(Order a, Order b) {}
    void Run(List<Order> all) { Take(new() { Id = 1, Lines = [new() { Id = 2 }] }); all.ForEach(Take); _ = nameof(Line.Price); }`);
  expect(uses).toEqual([
    "calls A#Take(Order).",
    "constructs Order#",
    "references Order#Id.",
    "references Order#Lines.",
    "constructs Line#",
    "references Line#Id.",
    "references A#Take(Order).",
    "references Line#Price.",
  ]);
});

test("an extension binds by its receiver, and only where its namespace is in scope", async () => {
  const bound = await boundCSharp(`using Near; ${MODEL}
    namespace Far { static class F { public static void Pack(this Order o) {} } }
    namespace Near { static class N {
      public static void Pack(this Order o) {} public static void Pack(this Line l) {}
      extension(Order o) { public Line Top => o.Lines[0]; public static Order Make() => new(); } } }
    class A { void Run(Order o) { o.Pack(); o.Top.Pack(); Order.Make(); } }`);
  expect(usesIn(bound, "A.Run")).toEqual([
    "references Order#",
    "calls Near/N#Pack(Order).",
    "references Near/N#Order.Top.",
    "calls Near/N#Pack(Line).",
    "references Order#",
    "calls Near/N#Order.Make().",
  ]);
});

test("global, static and aliased usings", async () => {
  const bound = await boundCSharp({
    "shop/Usings.cs": "global using static Lib.Tools; global using Thing = Lib.Box<int>;",
    "shop/Lib.cs":
      "namespace Lib; class Box<T> { public T Item; } class Box {} static class Tools { public static void Go() {} }",
    "shop/A.cs": "using L = Lib; class A { void Run(Thing t, L.Box b) { Go(); _ = t.Item; } }",
  });
  expect(usesIn(bound, "A.Run")).toEqual([
    "references Lib/Box`1#",
    "references Lib/Box#",
    "calls Lib/Tools#Go().",
    "references Lib/Box`1#Item.",
  ]);
});

test("a library base class's property hides the estate's type of that name", async () => {
  const bound = await boundCSharp(`class User {} class A : ControllerBase { void Run() { _ = User.Claims; } }
    class B : UnknownPage { void Run() { _ = User.Claims; Show(User); } }`);
  expect([...usesIn(bound, "A.Run"), ...usesIn(bound, "B.Run")]).toEqual([]);
});

test("what is ambiguous is bound as the compiler reads it", async () => {
  const uses = await run(`const int Size = 2; T Load<T>(object a) => default; void Use(int a, int b) {}
    void Run(Order a, Line b, int n) {
      _ = a.Id ?? b?.Id; Use(n, n * Size); _ = a is Order && b.Price > 0;
      _ = n > 0 ? this.Load<Dictionary<int, Line>>(a.Lines)[0].Id : 0;
      var list = new List<(int id, Func<Order, object> get)> { (1, o => o.Id) }; }`);
  expect(uses).toEqual([
    "references Order#Id.",
    "references Line#Id.",
    "calls A#Use(int,int).",
    "references A#Size.",
    "references Line#Price.",
    "calls A#Load`1(object).",
    "references Order#Lines.",
    "references Line#Id.",
    "references Order#Id.",
  ]);
});

test("inheriting from and constructing one class gives both relations", async () => {
  const bound = await boundCSharp(`class B {} interface I {} class MarkAttribute : Attribute {} class Mark {}
    [Mark] class A : B, I { B Run() => new B(); }`);
  expect(usesIn(bound, "A")).toEqual(["references MarkAttribute#", "inherits B#", "implements I#"]);
  expect(usesIn(bound, "A.Run")).toEqual(["references B#", "constructs B#"]);
});

test("a library's receiver never matches by name, and an unknown one is counted as unresolved", async () => {
  const bound = await boundCSharp(`class Decoy { public void Ship() {} }
    class A { void Run(Parcel parcel, dynamic any) { parcel.Ship(); parcel.Box.Ship(); any.Ship(); } }`);
  const [file] = bound.files;
  expect(file?.uses).toEqual([]);
  expect(file?.unresolved.map((it) => `${it.name} ${it.reason}`)).toEqual(["Ship receiver_type_unknown"]);
  expect(file?.counts).toEqual({ bound: 0, candidates: 0, external: 4, unresolved: 1 });
});

test("cyclic bases and constraints end", async () => {
  const bound = await boundCSharp(`class A : B { void Run<T, U>(T t) where T : U where U : T { t.Go(); Go(); } }
    class B : A { public void Go() {} } class C : C.D {} class E<T> : E<E<T>> {}`);
  expect(usesIn(bound, "A.Run")).toEqual(["calls B#Go()."]);
});

test("overloads are told apart by `out` and by what a lambda returns", async () => {
  const uses =
    await run(`void Get(int a) {} void Get(out int a) {} void By(Func<Order, int> f) {} void By(Func<Order, Line[]> f) {}
    void Run(int n) { Get(n); Get(out n); By(o => o.Lines); }`);
  expect(uses).toEqual([
    "calls A#Get(int).",
    "calls A#Get(out int).",
    "calls A#By(Func<Order,Line[]>).",
    "references Order#Lines.",
  ]);
});

test("types pass through an expression tree, an empty branch and a constant pattern", async () => {
  const uses = await run(
    `void Run(IQueryable<Order> all, Expression<Func<Order, bool>> test, List<Line> lines, Size size) {
      all.Where(test).First().Ship(); _ = (size is Size.None ? [] : lines)[0].Price; }`,
    "enum Size { None }",
  );
  expect(uses).toEqual(["calls Order#Ship().", "references Size#None.", "references Line#Price."]);
});

test("code nested too deeply is one file's diagnostic", async () => {
  const bound = await boundCSharp({
    "shop/A.cs": `class A { string Run() => ${Array(20_000).fill("x").join(" +\n")}; }`,
    "shop/B.cs": "class B { void Run() => Run(); }",
  });
  expect(bound.diagnostics.map((it) => it.file)).toEqual(["shop/A.cs"]);
  expect(usesIn(bound, "B.Run")).toEqual(["calls B#Run()."]);
});

test("events are subscribed to, raised, and give their handlers' parameters a type", async () => {
  const uses = await run(`event EventHandler<Order> Placed; event Action<Line> Added { add {} remove {} }
    void OnPlaced(object sender, Order o) {} void OnPlaced() {}
    void Run() { Placed += OnPlaced; Added -= l => _ = l.Price; Placed?.Invoke(this, new()); }`);
  expect(uses).toEqual([
    "references A#Placed.",
    "references A#OnPlaced(object,Order).",
    "references A#Added.",
    "references Line#Price.",
    "references A#Placed.",
    "constructs Order#",
  ]);
});

test("query syntax carries types through join, let, group and into", async () => {
  const uses = await run(`void Run(Order[] orders, Line[] lines) {
    var all = from o in orders join l in lines on o.Id equals l.Id into found let top = found.First()
      group (Order: o, top) by top.Price into g select g.First();
    all.First().Order.Ship(); }`);
  expect(uses).toEqual([
    "references Order#Id.",
    "references Line#Id.",
    "references Line#Price.",
    "calls Order#Ship().",
  ]);
});

test("types pass through slices, `out` lambdas, extension enumerators and a query over a wrapper", async () => {
  const uses = await run(
    `void Run(Order[] all, Order order, Box<Order> box) {
      if (all is [_, .. var rest]) rest[0].Ship();
      Parse parse = (text, out line) => line.Price > 0;
      foreach (var each in order) _ = each.Id;
      var (first, _) = order; _ = first.Price;
      (from o in box select o).Item.Ship(); }`,
    `delegate bool Parse(string text, out Line line);
     class Box<T> { public T Item; public Box<R> Select<R>(Func<T, R> map) => null; }
     static class More { public static IEnumerator<Line> GetEnumerator(this Order o) => null;
       public static void Deconstruct(this Order o, out Line first, out int count) {} }`,
  );
  expect(uses).toEqual([
    "calls Order#Ship().",
    "references Line#Price.",
    "references Line#Id.",
    "references Line#Price.",
    "references Box`1#Item.",
    "calls Order#Ship().",
  ]);
});

test("a static using of a generic type gives its nested type the type arguments", async () => {
  const bound = await boundCSharp(`using static Outer<Order>; ${MODEL}
    class Outer<T> { public class Inner { public T Item; } } class A { void Run(Inner inner) => inner.Item.Ship(); }`);
  expect(usesIn(bound, "A.Run").at(-1)).toBe("calls Order#Ship().");
});
