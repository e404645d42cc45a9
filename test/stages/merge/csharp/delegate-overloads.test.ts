import { expect, test } from "vitest";
import { boundCSharp, usesIn } from "./bound-csharp.ts";

async function chosen(overloads: string, calls: string) {
  const bound = await boundCSharp(`class Order { public int Id; } class Line {} class A { ${overloads}
    void Quit() {} int Count() => 0; void See(Order o) {} void See(Line l, int n) {} void Run() { ${calls} } }`);
  return usesIn(bound, "A.Run").flatMap((use) => (use.includes("A#F") ? use.replace("calls A#", "") : []));
}

test("a lambda that gives nothing is an action, and one that gives a value is a function", async () => {
  expect(
    await chosen(
      "void F(Action a) {} T F<T>(Func<T> f) => default;",
      "F(() => Quit()); F(() => Count()); F(() => throw null);",
    ),
  ).toEqual(["F(Action).", "F`1(Func<T>).", "F(Action)."]);
});

test("an async lambda is told apart by what it awaits", async () => {
  expect(
    await chosen(
      "void F(Func<ValueTask> f) {} void F<T>(Func<ValueTask<T>> f) {}",
      "F(async () => await Task.Delay(1)); F(async () => await Task.FromResult(1));",
    ),
  ).toEqual(["F(Func<ValueTask>).", "F`1(Func<ValueTask<T>>)."]);
});

test("written parameter types and method groups choose among delegates", async () => {
  expect(await chosen("void F(Action<Order> a) {} void F(Action<Line> a) {}", "F((Line l) => {}); F(See);")).toEqual([
    "F(Action<Line>).",
    "F(Action<Order>).",
  ]);
});

test("a type argument cannot be inferred from a lambda's unwritten parameter", async () => {
  expect(
    await chosen("void F<K>(K key, Action<Order> a) {} void F<K, T>(K key, Action<List<T>> a) {}", "F(1, o => {});"),
  ).toEqual(["F`1(K,Action<Order>)."]);
});

test("an Entity Framework 6 mapping's lambdas are typed", async () => {
  const bound =
    await boundCSharp(`class Order { public Line[] Lines; } class Line { public Order Order; public int OrderId; }
    class Map : EntityTypeConfiguration<Order> {
      void Run() => HasMany(o => o.Lines).WithRequired(l => l.Order).HasForeignKey(l => l.OrderId); }`);
  expect(usesIn(bound, "Map.Run")).toEqual([
    "references Order#Lines.",
    "references Line#Order.",
    "references Line#OrderId.",
  ]);
});
