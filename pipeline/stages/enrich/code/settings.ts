import { parse } from "jsonc-parser";
import type { Project } from "../../../../schemas/bound.ts";
import type { SourceFile } from "../../../../schemas/estate.ts";
import { memoize } from "../../../graph/multimap.ts";
import type { Projects } from "./projects.ts";

export interface Settings {
  /** The addresses that a key of `appsettings` or an environment file can have for a project's code. */
  addresses(project: Project, key: string): readonly string[];
  /** The ports on which a project serves during development. */
  ports(project: Project): readonly string[];
}

type Entry = readonly [key: string, value: string];

const SETTINGS_FILE = /(^|\/)(appsettings[^/]*\.json|\.env[^/]*|(web|app)\.config)$/i;

export function indexSettings(files: readonly SourceFile[], projects: Projects): Settings {
  const configs = files.filter((file) => file.role === "config");
  const filesOf = (project: Project, name: RegExp): SourceFile[] =>
    configs.filter((file) => file.repo === project.repo && name.test(file.path) && isBeside(file, project));
  const entries = memoize((project: Project): Entry[] => filesOf(project, SETTINGS_FILE).flatMap(addressesIn));
  const lookUp = (project: Project, key: string): string[] =>
    entries(project).flatMap(([name, value]) => (name === normalKey(key) ? [value] : []));
  return {
    addresses(project, key) {
      const own = lookUp(project, key);
      if (own.length > 0) return [...new Set(own)];
      // A library reads the settings of the programs that host it.
      const hosts = projects.all.filter((host) => !host.isTest && projects.closure(host).has(project));
      return [...new Set(hosts.flatMap((host) => lookUp(host, key)))];
    },
    ports: memoize((project) => [
      ...filesOf(project, /launchSettings\.json$/i).flatMap((file) =>
        portsIn(file, /"(?:applicationUrl|sslPort)"\s*:[^\n]*/g),
      ),
      ...filesOf(project, /(^|\/)\.env[^/]*$/).flatMap((file) => portsIn(file, /^PORT\s*=.*/gm)),
    ]),
  };
}

function isBeside(file: SourceFile, project: Project): boolean {
  const prefix = project.folder ? `${project.folder}/` : "";
  return file.path.startsWith(prefix) && /^((wwwroot|Properties)\/)?[^/]+$/.test(file.path.slice(prefix.length));
}

function portsIn(file: SourceFile, lines: RegExp): string[] {
  return (file.text.match(lines) ?? []).flatMap((line) => line.match(/(?<=[:=]\s*)\d{2,5}\b/g) ?? []);
}

function normalKey(key: string): string {
  return key.toLowerCase().replaceAll("__", ":");
}

/** Only addresses are kept, without credentials, query or key-like segments, because a value can end up in a gap's pattern. */
function addressesIn(file: SourceFile): Entry[] {
  return entriesIn(file).flatMap(([key, value]): Entry[] => {
    if (!/^(https?(\+https?)?:\/\/|\/)\S*$/.test(value) || /secret|passw|webhook|(token|key)$/i.test(key)) return [];
    return [[normalKey(key), value.replace(/\/\/.*@/, "//").replace(/[?#].*|(?<!\/)\/[^/]{20,}.*/, "")]];
  });
}

function entriesIn(file: SourceFile): Entry[] {
  if (/\.json$/i.test(file.path)) return flatten(parse(file.text), []);
  const pattern = /\.config$/i.test(file.path)
    ? /<add\s+key="([^"]*)"\s+value="([^"]*)"/g
    : /^[ \t]*(?:export[ \t]+)?([\w.]+)[ \t]*=[ \t]*["']?([^"'\s]*)/gm;
  return [...file.text.matchAll(pattern)].map(([, key = "", value = ""]) => [key, value]);
}

function flatten(json: unknown, path: readonly string[]): Entry[] {
  if (typeof json === "string") return [[path.join(":"), json]];
  if (typeof json !== "object" || json === null) return [];
  return Object.entries(json).flatMap(([key, value]) => flatten(value, [...path, key]));
}
