import { graphOf, type Files } from "../../../../support/estate.ts";
import { gapsOf, namesOf, reachedFrom } from "../../../../support/graph-text.ts";
import { serverWith } from "../../../../support/servers.ts";

/** Each screen with the words that it fetches, from a server that answers every `fetch("/word")` in the files. */
export async function screensOf(files: Files) {
  const words = [
    ...Object.values(files)
      .join()
      .matchAll(/fetch\("(\/\w+)"\)/g),
  ].map(([, path]) => `GET ${path}`);
  const graph = await graphOf({ ...serverWith("api", ...new Set(words)), ...files });
  const fetched = (screen: string) => reachedFrom(graph, screen).join(" ").replaceAll("GET /", "");
  const screens = Object.fromEntries(namesOf(graph, "screen").map((screen) => [screen, fetched(screen)]));
  return { screens, gaps: gapsOf(graph), graph };
}
