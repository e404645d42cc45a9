import { expect, test } from "vitest";
import { graphOf } from "../../../support/estate.ts";
import { edgesOf } from "../../../support/graph-text.ts";

const PROJECT = '<Project Sdk="Microsoft.NET.Sdk" />';

test.each([
  ["a field", "class A { readonly IMailer mailer; A(IMailer given) { mailer = given; } void Run() => mailer.Send(); }"],
  ["a primary constructor", "class A(IMailer mailer) { void Run() => mailer.Send(); }"],
])("a call on an interface injected through %s goes on to the implementation", async (_, caller) => {
  const graph = await graphOf({
    "shop/A.cs": `interface IMailer { void Send(); } class Mailer : IMailer { public void Send() {} }
      class Decoy { public void Send() {} } ${caller}`,
  });
  expect(edgesOf(graph, "calls", "dispatches").map((edge) => edge.replace(" (inferred)", ""))).toEqual([
    "A.Run -calls-> IMailer.Send",
    "A.Run -dispatches-> Mailer.Send",
  ]);
});

test("files of one name, in two projects or two repositories, hold separate symbols", async () => {
  const program = "Startup.Go(); static class Startup { public static void Go() {} }";
  const folders = ["one/Api", "one/Jobs", "two/Api"];
  const graph = await graphOf(
    Object.fromEntries(
      folders.flatMap((folder) => [
        [`${folder}/${folder.slice(4)}.csproj`, PROJECT],
        [`${folder}/Program.cs`, program],
      ]),
    ),
  );
  const calls = graph.edges.filter(({ relation }) => relation === "calls");
  expect(
    calls.map(({ source, target }) => `${graph.symbols[source].id} > ${graph.symbols[target].id}`).toSorted(),
  ).toEqual(folders.map((folder) => `cs ${folder} ${folder.slice(4)}/Program.cs/ > cs ${folder} Startup#Go().`));
});

test("a class that inherits from and constructs another has both edges", async () => {
  const graph = await graphOf({ "shop/A.cs": "class B {} class A : B { object Copy() => new B(); }" });
  expect(edgesOf(graph, "inherits", "constructs")).toEqual(["A -inherits-> B", "A.Copy -constructs-> B"]);
});
