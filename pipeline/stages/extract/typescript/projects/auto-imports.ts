import type { FileKey, SourceFile } from "../../../../../schemas/estate.ts";
import { baseName } from "../../../../text/base-name.ts";

/** Starts the specifier of a component that markup uses without importing it. */
export const AUTO_IMPORT = "component:";

const COMPONENT_PATH = /\/components\/(.+?)(?:\/index)?\.vue$/;
const TAG = /<([A-Z][\w-]*|[a-z]\w*-[\w-]+)/g;

export function pascalCase(name: string): string {
  return name.replaceAll(/(?:^|[-_/])(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/**
 * Nuxt, Vite's plugins and global registration offer a project's `components` folder to all its markup, under the
 * file's name with or without its folders. A name that two files could have means neither.
 */
export function autoImports(project: readonly SourceFile[]): (file: SourceFile) => (readonly [string, FileKey])[] {
  const byName = new Map<string, FileKey | undefined>();
  for (const { key } of project) {
    const path = COMPONENT_PATH.exec(key)?.[1];
    const names = path ? new Set([path, baseName(path)].map(pascalCase)) : [];
    for (const name of names) byName.set(name, byName.has(name) ? undefined : key);
  }
  return ({ language, text }) => {
    const tags = language === "vue" ? [...text.matchAll(TAG)].map(([, tag = ""]) => pascalCase(tag)) : [];
    return [...new Set(tags)].flatMap((name) => {
      const key = byName.get(name);
      return key === undefined ? [] : [[AUTO_IMPORT + name, key] as const];
    });
  };
}
