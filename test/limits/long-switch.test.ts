import { expect, test } from "vitest";
import { graphOf } from "../support/estate.ts";
import { edgesOf } from "../support/graph-text.ts";

const arms = (arm: (value: number) => string) => Array.from({ length: 5000 }, (_, value) => arm(value)).join("\n");

test("a generated switch of thousands of arms is read to its end", async () => {
  const graph = await graphOf({
    "api/Codes.cs": `class Codes {
      void Act(int x) { switch (x) { ${arms((it) => `case ${it}: Arm(); break;`)} default: Rest(); break; } }
      int Name(int x) => x switch { ${arms((it) => `${it} => 0,`)} 5000 => Arm(), _ => Rest() };
      int Arm() => 0; int Rest() => 0; int Decoy() => 0; }`,
    "web/codes.ts": `
      export function act(x: number) { switch (x) { ${arms((it) => `case ${it}: arm(); break;`)} default: rest(); } }
      export function share(x: number) { switch (x) { ${arms((it) => `case ${it}:`)} arm(); } }
      function arm() {} function rest() {} function decoy() {}`,
  });
  expect(edgesOf(graph, "calls")).toEqual([
    "Codes.Act -calls-> Codes.Arm",
    "Codes.Act -calls-> Codes.Rest",
    "Codes.Name -calls-> Codes.Arm",
    "Codes.Name -calls-> Codes.Rest",
    "act -calls-> arm",
    "act -calls-> rest",
    "share -calls-> arm",
  ]);
});

test("switches inside each other are read to the innermost", async () => {
  const cases = Array.from({ length: 150 }, (_, value) => `case ${value}: Arm(); break;`).join("\n");
  let nested = "Innermost();";
  for (let level = 0; level < 100; level++) {
    nested = `switch (x) { ${cases} ${level % 2 ? "default" : "case 150"}: ${nested} break; }`;
  }
  const graph = await graphOf({
    "api/Codes.cs": `class Codes { void Act(int x) { ${nested} } void Arm() {} void Innermost() {} void Decoy() {} }`,
    "web/codes.ts": `export function act(x: number) { ${nested} }
      function Arm() {} function Innermost() {} function Decoy() {}`,
  });
  expect(edgesOf(graph, "calls")).toEqual([
    "Codes.Act -calls-> Codes.Arm",
    "Codes.Act -calls-> Codes.Innermost",
    "act -calls-> Arm",
    "act -calls-> Innermost",
  ]);
});
