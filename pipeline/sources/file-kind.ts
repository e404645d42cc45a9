import { Language } from "../../schemas/vocabulary.ts";
import { baseName } from "../text/base-name.ts";

export type FileKind =
  | { readonly kind: "source"; readonly language: Language }
  | { readonly kind: "config" }
  /** Source in a language that no extractor reads; it is counted so that the summary can say so. */
  | { readonly kind: "foreign"; readonly language: Language; readonly namesCode: boolean };

const READ: readonly (readonly [Language, string])[] = [
  ["csharp", "cs"],
  ["razor", "razor cshtml"],
  ["typescript", "ts tsx mts cts"],
  ["javascript", "js jsx mjs cjs"],
  ["html", "html"],
  ["vue", "vue"],
  ["svelte", "svelte"],
  ["sql", "sql"],
  ["prisma", "prisma"],
];

const FOREIGN: { readonly [Name in Language]?: string } = {
  astro: "astro",
  c: "c h",
  clojure: "clj cljs",
  cobol: "cbl cob",
  coffeescript: "coffee",
  cpp: "cc cpp cxx hpp",
  "csharp-script": "csx",
  dart: "dart",
  elixir: "ex exs",
  erlang: "erl",
  fsharp: "fs fsx",
  go: "go",
  groovy: "groovy",
  haskell: "hs",
  java: "java",
  julia: "jl",
  kotlin: "kt kts",
  lua: "lua",
  "objective-c": "m mm",
  perl: "pl pm",
  php: "php",
  plsql: "pks pkb pls",
  powershell: "ps1 psm1",
  python: "py pyi",
  r: "r",
  ruby: "rb",
  rust: "rs",
  scala: "scala",
  shell: "sh bash",
  swift: "swift",
  "visual-basic": "vb vbhtml",
  "web-forms": "aspx ascx asmx ashx master",
  xaml: "xaml axaml",
  zig: "zig",
};

/** Markup that gives no symbols, but is searched for the code that it keeps alive. */
const NAMING_CODE = new Set(["xaml", "web-forms", "astro"]);

const BY_EXTENSION = new Map<string, FileKind>();
for (const [language, extensions] of READ) {
  for (const extension of extensions.split(" ")) BY_EXTENSION.set(extension, { kind: "source", language });
}
for (const language of Language.options) {
  for (const extension of FOREIGN[language]?.split(" ") ?? [])
    BY_EXTENSION.set(extension, { kind: "foreign", language, namesCode: NAMING_CODE.has(language) });
}

const CONFIG_NAMES = [
  /\.(csproj|sqlproj|props|targets|sln|slnx|nuspec|proto|edmx)$/,
  /^(packages|web|app)\.config$/,
  /^(package|launchsettings|(tsconfig|jsconfig|appsettings).*)\.json$/,
  /^(angular|workspace|project|manifest|function|nest-cli|vercel)\.json$/,
  /^serverless\.ya?ml$/,
  /^pnpm-workspace\.yaml$/,
  /^\.env/,
];

/** What a tsconfig may extend. Other JSON is data, and is never opened. */
const SHARED_TSCONFIG =
  /(^|\/)(([^/]*([jt]s|typescript)[-_.]?config[^/]*|configs?|typescript)\/[^/]+|[^/]*[jt]sconfig[^/]*|([^/]+[-.])?(base|paths|aliases))\.json$/i;

/** Undefined for what is neither code nor configuration: images, prose, data. */
export function fileKind(path: string): FileKind | undefined {
  const name = baseName(path).toLowerCase();
  if (CONFIG_NAMES.some((pattern) => pattern.test(name)) || SHARED_TSCONFIG.test(path)) return { kind: "config" };
  const dot = name.lastIndexOf(".");
  return dot > 0 ? BY_EXTENSION.get(name.slice(dot + 1)) : undefined;
}
