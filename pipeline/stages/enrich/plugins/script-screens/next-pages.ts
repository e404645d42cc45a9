import type { Code, CodeSymbol, Plugin } from "../../plugin.ts";
import { exportsOf } from "./loaded-by.ts";
import { exportedRoots, isAround, type RouteFile, routeFiles, screenAt } from "./route-files.ts";

const EXPORTS = [
  "default",
  "getServerSideProps",
  "getStaticProps",
  "getStaticPaths",
  "generateMetadata",
  "generateViewport",
  "generateStaticParams",
];
const SETTINGS = ["metadata", "viewport", "config", "dynamic", "dynamicParams", "revalidate", "runtime", "maxDuration"];
const MIDDLEWARE = ["default", "middleware", "proxy", "config"];
const MIDDLEWARE_FILE = /^(.*?)\/(?:src\/)?(?:middleware|proxy)\.[jt]s$/;
const STATICS = new Set(["getInitialProps", "getLayout"]);
const AROUND_APP_PAGE = /^(layout|template|loading|error)$/;
const ON_THEIR_OWN = /^(_document|_error|not-found|global-error|default|sitemap|robots|manifest|(\w+-)?(image|icon))$/;

export const nextPages: Plugin = {
  name: "next_pages",
  *declare(code) {
    const apps = appFolders(code);
    const bases = apps.flatMap((app) => ["pages", "app", "src/pages", "src/app"].map((it) => `${app}/${it}`));
    // Next ignores the folder under `src` when there is one at the top.
    const used = bases.filter((base) => code.estate.files.some(({ key }) => key.startsWith(`${base}/`)));
    const active = used.filter((base) => !used.some((it) => it !== base && it === base.replace(/src\/(\w+)$/, "$1")));
    const files = routeFiles(code, (key) => active.find((base) => key.startsWith(`${base}/`)));
    const around = files.filter((it) => (isApp(it) ? AROUND_APP_PAGE.test(it.name) : it.name === "_app"));
    for (const file of files) {
      yield* exportedRoots(file.module, SETTINGS, code);
      const segments = isApp(file) ? appSegments(file) : pageSegments(file);
      const [page] = exportsOf(file.module, ["default"], code);
      if (segments && page) {
        const layouts = around.filter((it) => isAround(it, file)).flatMap((it) => codeOf(it, code));
        yield screenAt(segments, file.module, [...layouts, ...codeOf(file, code)]);
      } else if (ON_THEIR_OWN.test(file.name)) {
        yield* exportedRoots(file.module, EXPORTS, code);
      }
    }
    const middleware = routeFiles(code, (key) => apps.find((app) => app === MIDDLEWARE_FILE.exec(key)?.[1]));
    for (const { module } of middleware) yield* exportedRoots(module, MIDDLEWARE, code);
  },
};

/** A workspace may name `next` only at its root, but each of its applications has a configuration. */
function appFolders(code: Code): string[] {
  const declared = code.projects.all
    .filter(({ kind, packages }) => kind === "script" && packages.includes("next"))
    .map(({ repo, folder }) => (folder ? `${repo}/${folder}` : repo));
  const configured = code.estate.files.flatMap(({ key }) => /^(.*)\/next\.config\.\w+$/.exec(key)?.[1] ?? []);
  return [...new Set([...declared, ...configured])];
}

function isApp({ base }: RouteFile): boolean {
  return base.endsWith("/app");
}

function codeOf({ module }: RouteFile, code: Code): CodeSymbol[] {
  return exportsOf(module, EXPORTS, code).flatMap((it) => [it, ...it.members.filter(({ name }) => STATICS.has(name))]);
}

function pageSegments({ folders, name }: RouteFile): string[] | undefined {
  if (folders[0] === "api" || /^_(app|document|error|middleware)$|\.d$/.test(name)) return undefined;
  const segment = name.replace(/\.page$/, "");
  return segment === "index" ? [...folders] : [...folders, segment];
}

function appSegments({ folders, name }: RouteFile): string[] | undefined {
  if (name !== "page" || folders.some((folder) => folder.startsWith("_"))) return undefined;
  const segments: string[] = [];
  for (const folder of folders.filter((it) => !/^@|^\([^.].*\)$/.test(it))) {
    // `(..)photo` intercepts the address of `photo` one level up, and `(...)photo` at the top.
    const [marks = ""] = /^(?:\(\.+\))*/.exec(folder) ?? [];
    const up = marks === "(...)" ? segments.length : marks.split("(..)").length - 1;
    segments.splice(Math.max(0, segments.length - up), up, folder.slice(marks.length));
  }
  return segments;
}
