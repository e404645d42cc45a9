// The import rules of docs/architecture.md. The fifth, that stages use no clock, chance or locale, is in .oxlintrc.json.
const PORTABLE =
  "^(pipeline/(text|graph|vectors|snapshot|query|search|map|ask|docs/corpus)|schemas)/|^pipeline/report/phrases\\.ts$";
const PARSERS = "node_modules/(ts-morph|@ts-morph/[^/]+|typescript)/|^pipeline/stages/extract/csharp/syntax/";

const rule = (name, comment, from, to) => ({ name, comment, severity: "error", from, to });

/** @type {import("dependency-cruiser").IConfiguration} */
export default {
  forbidden: [
    rule("no-cycles", "Modules form layers.", {}, { circular: true }),
    rule(
      "schemas-import-only-zod",
      "Everything depends on the schemas, so they depend on nothing.",
      { path: "^schemas/" },
      { pathNot: ["^schemas/", "node_modules/zod/"] },
    ),
    rule(
      "stages-stay-apart",
      "Stages meet only in run.ts, through the data in schemas/.",
      { path: "^pipeline/stages/([^/]+)/" },
      { path: "^pipeline/(stages/|run\\.ts|cli/|publish/)", pathNot: "^pipeline/stages/$1/" },
    ),
    rule(
      "syntax-stays-in-extract",
      "Later stages read facts, which can be cached; they never see a parser or its nodes.",
      { pathNot: "^pipeline/stages/extract/" },
      { path: PARSERS },
    ),
    rule(
      "extract-has-one-door",
      "Outside the stage, only extract.ts, the early start of a thread and the readers of imports are known.",
      { pathNot: "^pipeline/stages/extract/" },
      {
        path: "^pipeline/stages/extract/",
        pathNot: "^pipeline/stages/extract/(extract|start-thread|imports/import-readers)\\.ts$",
      },
    ),
    rule(
      "extractors-are-self-contained",
      "The cache key covers the code in these folders, and no other. Imports are not cached.",
      { path: "^pipeline/stages/extract/(?!imports/)[^/]+/" },
      { path: "^pipeline/", pathNot: "^pipeline/(stages/extract|text)/" },
    ),
    rule(
      "plugins-return-data",
      "A plugin reads bound code through the plugin interface; it neither builds the graph nor touches the machine.",
      { path: "^pipeline/stages/enrich/plugins/" },
      {
        pathNot: [
          "^schemas/",
          "^pipeline/text/",
          "^pipeline/stages/enrich/(plugins/|plugin\\.ts$)",
          "node_modules/(@types/)?pluralize/",
        ],
      },
    ),
    rule(
      "queries-run-in-a-browser",
      "No Node built-in, and nothing that needs one.",
      { path: [PORTABLE, "^site/src/"] },
      { dependencyTypes: ["core"] },
    ),
    rule(
      "portable-imports-portable",
      "The folders that a browser runs import only each other.",
      { path: PORTABLE },
      { path: "^(pipeline|site|scripts)/|node_modules/@duckdb/", pathNot: PORTABLE },
    ),
    rule(
      "readers-never-write",
      "The site and the MCP server cannot change a snapshot.",
      { path: "^(site|pipeline/mcp)/" },
      { path: "^pipeline/(run\\.ts|stages/|publish/)", reachable: true },
    ),
    rule(
      "keys-stay-on-the-server",
      "What holds a provider's key is never part of the site.",
      { path: "^site/" },
      { path: "^pipeline/(providers|serve)/", reachable: true },
    ),
    rule(
      "runtime-needs-no-dev-package",
      "An installed package has only its dependencies.",
      { path: "^(pipeline|schemas)/" },
      { dependencyTypes: ["npm-dev", "npm-no-pkg", "npm-unknown"], dependencyTypesNot: ["type-only"] },
    ),
    rule("imports-resolve", "An import that is not found escapes every other rule.", {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default", "types"],
      mainFields: ["module", "main", "types"],
    },
  },
};
