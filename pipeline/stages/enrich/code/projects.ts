import type { Project } from "../../../../schemas/bound.ts";
import { memoize } from "../../../graph/multimap.ts";

export interface Projects {
  readonly all: readonly Project[];
  /** Itself and what it references, to any depth. */
  closure(project: Project): ReadonlySet<Project>;
  /** Whether some program outside the tests can hold the code of both. */
  runTogether(a: Project, b: Project): boolean;
}

export function indexProjects(all: readonly Project[]): Projects {
  const byKey = new Map(all.map((project) => [`${project.kind} ${project.key}`, project]));
  const closure = memoize((project: Project): Set<Project> => {
    const found = new Set([project]);
    for (const current of found) {
      for (const key of current.references) {
        const referenced = byKey.get(`${project.kind} ${key}`);
        if (referenced) found.add(referenced);
      }
    }
    return found;
  });
  const companions = memoize((project: Project): Set<Project> => {
    const hosts = all.filter((host) => host === project || (!host.isTest && closure(host).has(project)));
    return new Set(hosts.flatMap((host) => [...closure(host)]));
  });
  return { all, closure, runTogether: (a, b) => companions(a).has(b) };
}
