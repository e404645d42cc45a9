import { posix } from "node:path";
import type { UsingFact } from "../../../../schemas/csharp-facts.ts";
import type { SourceFile } from "../../../../schemas/estate.ts";
import { usingOf } from "../csharp/read-projects.ts";
import { readXml } from "../csharp/read-xml.ts";

export interface ViewNamespaces {
  /** `repo/folder/` */
  readonly folder: string;
  readonly usings: readonly UsingFact[];
}

/** On .NET Framework, a `Web.config` imports namespaces into the views below it. */
export function readViewNamespaces(files: readonly SourceFile[]): ViewNamespaces[] {
  return files
    .filter((file) => posix.basename(file.path).toLowerCase() === "web.config")
    .map((file) => {
      // It is no project file, and what is wrong with it shows as unresolved names in the views.
      const entries = ["system.web.webPages.razor", "pages", "namespaces", "add"].reduce(
        (parents, name) => parents.flatMap((it) => it.children.filter((child) => child.name === name)),
        [readXml(file, () => {}) ?? []].flat(),
      );
      const usings = entries.flatMap((it) => it.attributes.namespace ?? []).map(usingOf);
      return { folder: `${posix.dirname(file.key)}/`, usings };
    });
}
