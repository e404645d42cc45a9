import { expect, test } from "vitest";
import { graphOf } from "../../../support/estate.ts";
import { edgesOf, reachedFrom } from "../../../support/graph-text.ts";
import { boundCSharp, declarations, declared, show, usesIn } from "./bound-csharp.ts";

const MONEY = `struct Money {
  public static Money operator +(Money a, Money b) => a; public static Money operator -(Money a, Money b) => a;
  public static Money operator -(Money a) => a; public static Money operator ++(Money a) => a;
  public static bool operator ==(Money a, Money b) => true; public static bool operator <(Money a, Money b) => true;
  public static implicit operator Money(int cents) => default; public static explicit operator long(Money m) => 0; }`;

async function body(members: string, rest: string) {
  const bound = await boundCSharp(`${rest} class A { ${members} }`);
  return { text: show(declared(bound, "A.Run").body), uses: usesIn(bound, "A.Run") };
}

test("the estate's operators are calls and no uses, and a number's stay arithmetic", async () => {
  const { text, uses } = await body(
    "void Run(Money a, int n) { a += -a; a++; if (a == a && a < a) n = n - n; }",
    MONEY,
  );
  expect(text).toBe(
    "{ $a = operator +{Money}($a, operator -{Money}($a)); operator ++{Money}($a); " +
      "if (&&(operator =={Money}($a, $a), operator <{Money}($a, $a))) $n = other[$n, $n] }",
  );
  expect(uses).toEqual(["references Money#"]);
});

test("a conversion is called where a value changes type, and nowhere else", async () => {
  const { text } = await body(
    "void Pay(Money m) {} Money Run(Money a) { Money b = 1; b = a; Pay(2); Pay(a); var c = (long)a; var d = (object)a; return 3; }",
    MONEY,
  );
  expect(text.replaceAll("{Money}", "").replaceAll("{A}", "")).toBe(
    "{ $b = implicit operator Money(1); $b = $a; this.Pay(implicit operator Money(2)); this.Pay($a); " +
      "$c = explicit operator long($a); $d = $a; return implicit operator Money(3) }",
  );
});

test("indexers, initialisers, foreach and deconstruction reach the code that they run", async () => {
  const graph = await graphOf({
    "shop/A.cs": `interface IShelf { int this[int i] { get; } }
      class Shelf : IShelf { public int this[int i] => Log.ByNumber(); public int this[string s] => Log.ByName();
        public void Add(int n) {} public IEnumerator<int> GetEnumerator() => null; public void Deconstruct(out int a, out int b) {} }
      static class Log { public static int ByNumber() => 0; public static int ByName() => 0; }
      class A { int Read(IShelf shelf) => shelf[0];
        void Fill() { var shelf = new Shelf { 1 }; foreach (var n in shelf) {} var (a, b) = shelf; } }`,
  });
  expect(reachedFrom(graph, "A.Read", ["method"])).toEqual(["Log.ByNumber"]);
  expect(reachedFrom(graph, "A.Fill", ["method"])).toEqual(["Shelf.Add", "Shelf.Deconstruct", "Shelf.GetEnumerator"]);
});

test("C# 14: operators in an extension block, compound operators, `field` and null-conditional assignment", async () => {
  const bound = await boundCSharp(`class Bag { public int Size; public void operator +=(int n) {} }
    static class More { extension(Bag) { public static Bag operator |(Bag a, Bag b) => a; } }
    class A { Bag Held { get => field.Size > 0 ? field : null; set; }
      void Run(Bag bag) { bag += 1; (bag | bag)?.Size = 2; _ = nameof(List<>); } }`);
  expect(bound.diagnostics).toEqual([]);
  expect(show(declared(bound, "A.Run").body)).toBe(
    '{ $bag.operator +={Bag}(1); operator |{More}($bag, $bag).Size{Bag} = 2; $_ = "List" }',
  );
  expect(usesIn(bound, "A.Held")).toEqual(["references Bag#", "references Bag#Size."]);
});

test("the MVVM Toolkit's generated properties bind, and lead to the code behind them", async () => {
  const files = {
    "shop/A.cs": `partial class Form : ObservableObject { [ObservableProperty] Order _current; Order _decoy;
        partial void OnCurrentChanged(Order value) {} [RelayCommand] async Task SaveAsync() {} void Unmarked() {} }
      class Order { public void Ship() {} }
      class A { void Run(Form form) { form.Current.Ship(); form.SaveCommand.Execute(null); _ = form.Decoy; } }`,
  };
  expect(usesIn(await boundCSharp(files), "A.Run")).toEqual([
    "references Form#",
    "references Form#Current.",
    "calls Order#Ship().",
    "references Form#SaveCommand.",
  ]);
  expect(reachedFrom(await graphOf(files), "A.Run", ["method"])).toEqual([
    "Form.OnCurrentChanged",
    "Form.SaveAsync",
    "Order.Ship",
  ]);
});

test("top-level statements lie in Program, which is a symbol where it is named or written", async () => {
  const project = '<Project Sdk="Microsoft.NET.Sdk" />';
  const bound = await boundCSharp({
    "shop/Named/Named.csproj": project,
    "shop/Named/Program.cs": "using System;\nConsole.WriteLine(typeof(Program));",
    "shop/Quiet/Quiet.csproj": project,
    "shop/Quiet/Program.cs": "Console.WriteLine();",
    "shop/Written/Written.csproj": project,
    "shop/Written/Main.cs": "Greet();",
    "shop/Written/Rest.cs": "partial class Program { static void Greet() {} }",
  });
  const classes = declarations(bound).filter((it) => it.kind === "class");
  expect(classes.map((it) => `${it.id}:${it.line}`)).toEqual([
    "cs shop/Named Program#:2",
    "cs shop/Written Program#:1",
  ]);
  expect(bound.files.flatMap((file) => file.uses.map((use) => use.target))).toEqual([
    "cs shop/Named Program#",
    "cs shop/Written Program#Greet().",
  ]);
});

test("a page's form or link names a handler of its own model", async () => {
  const graph = await graphOf({
    "shop/Pages/Cart.cshtml": `@page\n@model CartModel
      <form method="post" asp-page-handler="Save"></form> <a asp-page-handler="Export"></a>
      <button asp-page="/Other" asp-page-handler="Clear"></button>`,
    "shop/Pages/Cart.cshtml.cs": `public class CartModel : PageModel { public void OnPostSaveAsync() {} public void OnGetSave() {}
      public void OnGetExport() {} public void OnPostExport() {} public void OnPostClear() {} }`,
  });
  expect(edgesOf(graph, "references").filter((edge) => edge.includes("CartModel.On"))).toEqual([
    "Cart.cshtml.<template> -references-> CartModel.OnGetExport",
    "Cart.cshtml.<template> -references-> CartModel.OnPostSaveAsync",
  ]);
});
