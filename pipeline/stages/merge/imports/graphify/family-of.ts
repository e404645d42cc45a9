import type { Home } from "./locate-nodes.ts";

const FAMILIES = new Map(
  [
    "typescript javascript vue svelte astro html coffeescript",
    "csharp razor fsharp visual-basic csharp-script",
    "java kotlin scala groovy clojure",
    "c cpp objective-c swift",
    "elixir erlang",
  ].flatMap((family) => family.split(" ").map((language) => [language, family] as const)),
);

/** The same for files whose code can name each other's symbols. */
export function familyOf({ source: { language } }: Home): string {
  return FAMILIES.get(language ?? "") ?? language ?? "other";
}
