import type { Config } from "../../../../schemas/config.ts";
import type { Rebase } from "./infer-bases.ts";
import { parseRequestUrl, type RequestUrl } from "./request-url.ts";

export interface ConfiguredService {
  /** Absent for a service outside the estate. */
  readonly project: string | undefined;
  readonly rebase: Rebase;
}

/** The entry of `services` whose base the URL starts with; of several, the longest. */
export function configuredService(url: RequestUrl, { services = [] }: Config): ConfiguredService | undefined {
  const fitting = services.flatMap(({ base, project, path = "" }): ConfiguredService[] => {
    const add = path.split("/").filter(Boolean);
    if (!base.includes("/")) {
      return url.baseLabel.toLowerCase().split(" ").includes(base.toLowerCase())
        ? [{ project, rebase: { strip: [], add } }]
        : [];
    }
    const { host, segments } = parseRequestUrl([base.toLowerCase()]);
    const fits =
      (host === "" || host === url.host) && segments.every((it, index) => url.segments[index]?.toLowerCase() === it);
    return fits ? [{ project, rebase: { strip: segments, add } }] : [];
  });
  return fitting.toSorted((a, b) => b.rebase.strip.length - a.rebase.strip.length)[0];
}
