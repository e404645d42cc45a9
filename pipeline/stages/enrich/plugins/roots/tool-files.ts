import type { Expr } from "../../../../../schemas/expression.ts";
import { type Code, type CodeSymbol, type Fact, partsOf, type Plugin } from "../../plugin.ts";
import { exportsOf, mention, rootOf, scriptFiles } from "./root-of.ts";

/** Loaded by a build tool, a linter or a test runner, which knows them by their names or a leading dot. */
const TOOL_FILE =
  /(^|\/)(\.\w.*|(gulp|grunt|knex|danger|plop|cake)file(\.\w+)?|(webpack|rollup|karma|jest|vitest?)[.-][\w.-]+|gatsby-\w+|ormconfig)\.[cm]?[jt]sx?$/i;
/** Deeper in a project, `app.config.ts` is ordinary code. */
const TOOL_SETTINGS = /^(\.?configs?\/|build\/)?[\w.-]+\.(config|conf)(\.[\w-]+)*\.[cm]?[jt]s$/;
const STORY = /\.(stories|story)\.([cm]?[jt]sx?|svelte|vue)$/;
const MIGRATION = /(^|\/)(migrations?|seeds|seeders)\//i;
/** Folders whose files Nuxt, Astro and serverless hosts load by their place. */
const HOSTED: readonly (readonly [library: RegExp, path: RegExp])[] = [
  [
    /^nuxt3?$/,
    /^(app\/|src\/)?((layouts|middleware|plugins|modules|store|server\/(middleware|plugins|tasks))\/|(app|error)\.vue$)/,
  ],
  [/^astro$/, /^src\/(pages\/|actions\/index\.|middleware[./]|content[./]config\.)/],
  [/^(@vercel\/node|vercel)$/, /^api\//],
  [/^(@netlify\/functions|firebase-functions)$/, /(^|\/)functions\//],
  [/^@fastify\/autoload$/, /(^|\/)(plugins|routes)\//],
  [/^expo-router$/, /^(src\/)?app\//],
];

export function isToolFile({ file: { source, project } }: CodeSymbol): boolean {
  return TOOL_FILE.test(source.path) || TOOL_SETTINGS.test(pathIn(source.path, project.folder));
}

function pathIn(path: string, folder: string): string {
  return folder ? path.slice(folder.length + 1) : path;
}

/** Scripts that are loaded for their names or their places, and modules that are handed on whole. */
export const toolFiles: Plugin = {
  name: "tool_files",
  *declare(code) {
    for (const script of scriptFiles(code)) {
      const { source, project } = script.file;
      const exported = exportsOf(script, code);
      const path = pathIn(source.path, project.folder);
      const isHosted = HOSTED.some(
        ([library, place]) => place.test(path) && project.packages.some((it) => library.test(it)),
      );
      if (STORY.test(path)) yield* [script, ...exported].map(rootOf("story"));
      else if (isToolFile(script)) yield* [script, ...exported].map(rootOf("tool"));
      else if (isHosted) yield* [script, ...exported].map(rootOf("framework"));
      else if (MIGRATION.test(path)) yield* exported.filter(isMigration).map(rootOf("migration"));
      else if (project.packages.some((it) => /aws-lambda|^aws-cdk|^serverless/.test(it)))
        yield* exported.filter(({ name }) => name === "handler").map(rootOf("job"));
      yield* handedOn(script, exported, code);
    }
  },
};

function isMigration({ name, members }: CodeSymbol): boolean {
  return /^(up|down|seed|setup|config|shorthands|default)$/.test(name) || members.some((it) => it.name === "up");
}

/** After `combine(reducers)` or `icons[name]`, any export of the module may be used. */
function* handedOn(script: CodeSymbol, exported: readonly CodeSymbol[], code: Code): Iterable<Fact> {
  const byDefault = code.symbols.get(script.exports?.default);
  const isModule = (expr: Expr | undefined): boolean => expr?.kind === "name" && expr.target === script.id;
  const takesWhole = (expr: Expr): boolean => {
    if (expr.kind === "call" || expr.kind === "new") return expr.args.some(isModule);
    return ["index", "spread", "object", "array", "element"].includes(expr.kind) && partsOf(expr).some(isModule);
  };
  for (const holder of new Set(code.readsOf(script).map((site) => site.holder))) {
    const expressions = [holder.body ?? [], holder.value ?? []].flat();
    for (const expr of expressions) for (const part of partsOf(expr)) if (part) expressions.push(part);
    if (expressions.some(takesWhole)) yield* exported.map((to) => mention(holder, to));
    // A loader such as `() => import("./routes")` stands for the default export.
    else if (byDefault && expressions.some((it) => it.kind === "return" && isModule(it.value)))
      yield mention(holder, byDefault);
  }
}
