import { expect, test } from "vitest";
import { isDistinctive } from "../../pipeline/text/is-distinctive.ts";
import { scanNames, wholeName } from "../../pipeline/text/scan-names.ts";
import type { Language } from "../../schemas/vocabulary.ts";

const scan = (text: string, language: Language) => scanNames(text, language, wholeName("N", false), () => true);

test.each<[Language, string, string]>([
  ["csharp", 'N("// N", \'"\', N); // "N\n/* N */ xN N_ N', "code string code comment comment code"],
  ["csharp", '@"a\\" + N + @"""N" + "\\"N\\nN"', "code string string string"],
  ["csharp", '$"N {N("N")} {{N}}" + $$"""{N} "N" {{N}}""" + N', "string code string string string string code code"],
  ["csharp", "#region N's\nN", "comment code"],
  ["typescript", "`N ${N({ a: `N` }, N)} N` + $N + N", "string code string code string code"],
  ["typescript", "a = /'N[/]/; N / N; 'N'", "string code code string"],
  ["typescript", "<p>it's {N} http://a {N}</p>\n// N", "code code comment"],
  ["sql", "[it's] N 'it''s N' /* /* */ N */ @N #N [N] -- N", "code string comment code comment"],
  ["razor", '<a b="@N">it\'s</a> @* N *@ @code { f("N"); } <!-- N --> N', "code comment string comment code"],
  ["html", `{{ N ? "N" : 1 }} <a b="N">`, "code string code"],
  ["vue", '<a :b="N"/><script>f("N") // N</script><!-- N -->{{ N }}', "code string comment comment code"],
])("%s: %s", (language, text, contexts) => {
  expect(scan(text, language).map(({ context }) => context)).toEqual(contexts.split(" "));
});

test("places count from 1, and unclosed text ends the scan", () => {
  expect(scan("N\r\n\n  N `${".repeat(2), "typescript").map(({ line, column }) => [line, column])).toEqual([
    [1, 1],
    [3, 3],
    [3, 8],
    [5, 3],
  ]);
});

test("a distinctive name is long, and qualified, snake_case or has several capitals", () => {
  const names = ["dbo.Pet", "get_pet", "FindPet", "findPetById", "GetIt", "findpet", "_pets1", "Configure", "ToString"];
  expect(names.filter(isDistinctive)).toEqual(["dbo.Pet", "get_pet", "FindPet", "findPetById"]);
});
