import type { Plugin } from "../../plugin.ts";
import { exportsOf } from "./loaded-by.ts";
import { exportedRoots, isAround, type RouteFile, routeFiles, screenAt } from "./route-files.ts";

const ROUTE_FILE = /^(.*?\/routes)\/(?:.*\/)?\+(?:page|layout|error)(?:@[^/]*|\.server)?\.(?:svelte|[jt]s)$/;
const HOOKS_FILE = /^(.*\/src)\/(?:hooks(?:\.server|\.client)?|params\/\w+)\.[jt]s$/;
const EXPORTS = ["default", "load", "actions", "entries"];
const SETTINGS = ["prerender", "ssr", "csr", "trailingSlash", "config"];
const HOOKS = ["default", "handle", "handleFetch", "handleError", "init", "reroute", "match"];

export const sveltekit: Plugin = {
  name: "sveltekit",
  *declare(code) {
    const files = routeFiles(code, (key) => ROUTE_FILE.exec(key)?.[1]);
    const layouts = files.filter(({ name }) => name.startsWith("+layout"));
    for (const page of files.filter((it) => it.name.startsWith("+page"))) {
      const shown = [...layoutsOf(page, files, layouts), page].flatMap((it) => exportsOf(it.module, EXPORTS, code));
      yield screenAt(page.folders, page.module, shown);
    }
    const hooks = routeFiles(code, (key) => HOOKS_FILE.exec(key)?.[1]).filter(({ base }) =>
      files.some((it) => it.base === `${base}/routes`),
    );
    for (const { module } of [...files.filter(({ name }) => name === "+error"), ...hooks])
      yield* exportedRoots(module, HOOKS, code);
    for (const { module } of files) yield* exportedRoots(module, SETTINGS, code);
  },
};

/** `+page@shop.svelte` and `+layout@shop.svelte` skip the layouts between them and the folder `shop`. */
function layoutsOf(page: RouteFile, files: readonly RouteFile[], layouts: readonly RouteFile[]): RouteFile[] {
  const { folders } = page;
  const resumeAt = (siblings: readonly RouteFile[], otherwise: number): number => {
    const reset = siblings.map(({ name }) => name.split("@")[1]).find((it) => it !== undefined);
    return reset === undefined ? otherwise : Math.min(otherwise, folders.lastIndexOf(reset) + 1);
  };
  const at = (depth: number, among: readonly RouteFile[]): RouteFile[] =>
    among.filter((it) => it.folders.length === depth && isAround(it, page));
  const pages = at(folders.length, files).filter(({ name }) => name.startsWith("+page"));
  const found: RouteFile[] = [];
  for (let depth = resumeAt(pages, folders.length); depth >= 0; depth = resumeAt(at(depth, layouts), depth - 1))
    found.push(...at(depth, layouts));
  return found;
}
