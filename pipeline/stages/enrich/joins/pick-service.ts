import type { Project } from "../../../../schemas/bound.ts";
import type { Settings } from "../code/settings.ts";
import { HOLE } from "../values/template.ts";
import type { SeenRequest } from "./infer-bases.ts";
import type { Route } from "./route-table.ts";

/** Of routes that several services have, those of the service that the request's base names. */
export function pickService(
  routes: readonly Route[],
  { client, url }: SeenRequest,
  prefix: readonly string[],
  settings: Settings,
): Route[] {
  const services = [...new Set(routes.map(({ project }) => project))];
  if (services.length < 2) return [...routes];
  const port = /:(\d+)$/.exec(url.host)?.[1];
  const hints = new Set(wordsOf([url.host.replace(/(\.[^.]+){2}$/, ""), url.baseLabel, ...prefix].join(" ")));
  const scores = services.map((service) => {
    if (port && settings.ports(service).includes(port)) return 100;
    const words = wordsOf(service.key);
    const telling = words.filter(
      (word) => hints.has(word) && !services.every((other) => wordsOf(other.key).includes(word)),
    );
    // A page's own server answers the requests that name no other.
    return new Set(telling).size * 2 + (url.host === "" && !url.baseLabel && isSameApp(service, client) ? 1 : 0);
  });
  const best = Math.max(...scores);
  return routes.filter(({ project }) => scores[services.indexOf(project)] === best);
}

function isSameApp(service: Project, client: Project): boolean {
  return (
    service.repo === client.repo && (client.folder === service.folder || client.folder.startsWith(`${service.folder}/`))
  );
}

/** A host that is neither this machine nor a name on a private network. */
export function isPublicHost(host: string): boolean {
  const name = host.replace(/:[^:]*$/, "");
  return name.includes(".") && !name.includes(HOLE) && !/^[\d.]+$|\.(local|localhost|internal|svc)$/.test(name);
}

export function wordsOf(text: string): string[] {
  return (text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) =>
    word.toLowerCase().replace(/(?<=...)s$/, ""),
  );
}
