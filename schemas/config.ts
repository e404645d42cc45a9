// `throughline.json`. It is data only: a pull request can change it, so no key may name a program to run.
import { z } from "zod";
import { DocsConfig } from "./config/docs.ts";
import { ForbiddenConfig, LayerConfig } from "./config/rules.ts";
import { ImportConfig } from "./config/imports.ts";
import { LearningConfig } from "./config/learning.ts";
import { McpConfig } from "./config/mcp.ts";
import { NightlyConfig } from "./config/nightly.ts";
import { VectorsConfig } from "./config/vectors.ts";
import { ForgeConfig } from "./forge.ts";

export const CONFIG_FILE = "throughline.json";
export const CONFIG_VERSION = 1;

const text = (description: string) => z.string().min(1).describe(description);
const Folder = text("A local folder, relative to this file.").overwrite((path) => path.replaceAll("\\", "/"));
const list = (description: string) => z.array(z.string().min(1)).describe(description);

const RepoConfig = z
  .strictObject({
    name: text("The repository's name. Defaults to the last part of its folder or URL.").optional(),
    folder: Folder.optional(),
    url: text("A git URL, cloned into the cache.").optional(),
    ref: text("The branch, tag or commit of `url`. Defaults to the remote's default branch.").optional(),
  })
  .refine((repo) => (repo.folder === undefined) !== (repo.url === undefined), 'needs either "folder" or "url"')
  .refine((repo) => repo.ref === undefined || repo.url !== undefined, '"ref" goes with "url" only');
export type RepoConfig = z.infer<typeof RepoConfig>;

const DatabaseConfig = z.strictObject({
  name: text("The database's name, as three-part names write it."),
  folders: list("Folders that hold its scripts, each as `repo` or `repo/path`.").optional(),
  defaultSchema: text("The schema of a name that gives none.").optional(),
  projects: list("The projects whose code uses this database, each as `repo` or `repo/project`.").optional(),
});

const ServiceConfig = z.strictObject({
  base: text("How requests to it start: a URL, a path, or the name of the variable or setting that holds one."),
  project: text("Where its routes are, as `repo` or `repo/project`. Left out, it is outside the estate.").optional(),
  path: text("What the routes have in the place of `base`.").optional(),
});

const SinkConfig = z.strictObject({
  call: text("The function, as `name` or `Owner.name`; the owner is the receiver's type or name."),
  kind: z.enum(["request", "sql"]).describe("Whether it sends an HTTP request, or runs SQL or a procedure."),
  argument: z.int().min(0).describe("Which argument holds the URL or the SQL, from 0.").optional(),
  method: z
    .union([z.string().min(1), z.int().min(0)])
    .describe("The verb, or which argument holds it.")
    .optional(),
});

const EdgeConfig = z.strictObject({
  from: text("The name or id of the symbol that depends."),
  to: text("The name or id of what it runs or touches."),
  relation: z
    .enum(["calls", "requests", "executes", "reads", "writes"])
    .describe("By default, what fits the target.")
    .optional(),
});

export const Config = z.strictObject({
  $schema: text("Where an editor finds this file's JSON Schema.").optional(),
  version: z.literal(CONFIG_VERSION).describe("The version of this format.").optional(),
  repos: z
    .array(z.union([Folder, RepoConfig]))
    .describe("The repositories. Folders given on the command line replace this list.")
    .optional(),
  include: list("Globs. If given, only source files that match are read.").optional(),
  exclude: list("Globs of files that are not read.").optional(),
  generated: list("Globs of generated files, besides those detected.").optional(),
  vendored: list("Globs of other people's code, besides that detected. It is not read.").optional(),
  test: list("Globs of test files, besides those detected.").optional(),
  source: list("Globs of ordinary source that would be taken for generated, vendored, minified or test.").optional(),
  storeSource: z.boolean().describe("Set to false to leave source text out of the snapshot and site.").optional(),
  databases: z.array(DatabaseConfig).describe("Names databases and maps projects to them.").optional(),
  services: z.array(ServiceConfig).describe("Maps base URLs to the projects that serve them.").optional(),
  sinks: z.array(SinkConfig).describe("Calls that send requests or SQL, besides those recognised.").optional(),
  roots: list("Symbols, files or folders that something outside the estate uses. `*` stands for any text.").optional(),
  libraries: list("Projects whose public surface others use, each as `repo` or `repo/project`.").optional(),
  layers: z.array(LayerConfig).describe("Sets layers and patterns. A later entry overrides an earlier one.").optional(),
  forbidden: z.array(ForbiddenConfig).describe("Dependencies that are findings.").optional(),
  edges: z.array(EdgeConfig).describe("Edges that the code does not show.").optional(),
  imports: z.array(ImportConfig).describe("Graphs, indexes, API documents and logs that other tools made.").optional(),
  forges: z.array(ForgeConfig).describe("Self-hosted forges, for the site's links to source.").optional(),
  docs: DocsConfig.describe("Settings of the specs and their tools.").optional(),
  learning: LearningConfig.describe("Teams, privacy, targets and the trend.").optional(),
  vectors: VectorsConfig.describe("Settings of the vectors.").optional(),
  mcp: McpConfig.describe("Settings of the MCP server.").optional(),
  nightly: NightlyConfig.describe("Retention and the maximum age, for `throughline nightly`.").optional(),
});
export type Config = z.infer<typeof Config>;
