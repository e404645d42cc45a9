import { ts } from "../compiler.js";
import type { Segment } from "../markup/generate-script.ts";
import { SCAFFOLDING } from "../markup/scaffolding.ts";
import { RUNES } from "../markup/svelte/svelte-declarations.ts";
import { VUE_SCAFFOLDING } from "../markup/vue/vue-declarations.ts";
import { setSegments } from "../markup/written-place.ts";
import { CONFIGURED_JSX, type ScriptSource } from "../script-job.ts";
import { isTooDeep } from "./is-too-deep.ts";
import { LIBRARY_DECLARATIONS } from "./library-declarations.ts";
import { getLibFiles } from "./load-compiler.ts";
import { estatePath, libraryPath, STANDARD_FOLDER } from "./virtual-paths.ts";

export interface ProgramSource extends ScriptSource {
  /** Set where `text` is rewritten markup. */
  readonly segments?: readonly Segment[];
  /** For a file whose extension does not tell. */
  readonly scriptKind?: ts.ScriptKind;
}

export interface ScriptProgram {
  readonly program: ts.Program;
  /** The file of the estate that a specifier leads to. */
  readonly imported: (specifier: string, from: ts.SourceFile) => ts.SourceFile | undefined;
}

// One set of options for every project lets them share parsed files. Strict inference knows the most types.
const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
  jsxImportSource: CONFIGURED_JSX,
  lib: ["lib.esnext.d.ts", "lib.dom.d.ts"],
  types: [],
  strict: true,
  allowJs: true,
  allowNonTsExtensions: true,
  allowImportingTsExtensions: true,
  allowUmdGlobalAccess: true,
  experimentalDecorators: true,
  noEmit: true,
  // The files are those given, in that order, and a union's order does not depend on what was asked first.
  // So a file is bound alike in the whole project and in a part of it.
  noResolve: true,
  stableTypeOrdering: true,
};
const MAX_KEPT_FILES = 4000;

const SCAFFOLDING_PATH = `${STANDARD_FOLDER}/scaffolding.d.ts`;

const shipped = new Map([
  [SCAFFOLDING_PATH, SCAFFOLDING + VUE_SCAFFOLDING + RUNES],
  ...getLibFiles().map(({ fileName, text }) => [`${STANDARD_FOLDER}/${fileName.split("/").at(-1)}`, text] as const),
  ...[...LIBRARY_DECLARATIONS].map(([specifier, text]) => [libraryPath(specifier), text] as const),
]);
const parsed = new Map<string, ts.SourceFile>();
/** Apart, since a component is read both with its template and without. */
const parsedMarkup = new Map<string, ts.SourceFile>();

/** A program that sees the given sources and our own declarations, and never the disk. */
export function createProgram(sources: readonly ProgramSource[]): ScriptProgram {
  const byPath = new Map(sources.map((source) => [estatePath(source.key), source]));
  const imports = new Map(sources.map((source) => [estatePath(source.key), new Map(source.imports)]));
  const readFile = (path: string): string | undefined => byPath.get(path)?.text ?? shipped.get(path);
  const inEstate = (specifier: string, from: string): string | undefined => {
    const key = imports.get(from)?.get(specifier);
    return key === undefined ? undefined : estatePath(key);
  };
  for (const kept of [parsed, parsedMarkup]) if (kept.size > MAX_KEPT_FILES) kept.clear();

  const host: ts.CompilerHost = {
    readFile,
    fileExists: (path) => readFile(path) !== undefined,
    getSourceFile: (path, options) => parse(path, readFile(path), options, byPath.get(path)),
    resolveModuleNameLiterals: (literals, from) =>
      literals.map(({ text }) => {
        const path = inEstate(text, from) ?? (LIBRARY_DECLARATIONS.has(text) ? libraryPath(text) : undefined);
        return {
          resolvedModule: path === undefined ? undefined : { resolvedFileName: path, extension: extensionOf(path) },
        };
      }),
    getDefaultLibLocation: () => STANDARD_FOLDER,
    getDefaultLibFileName: () => `${STANDARD_FOLDER}/lib.d.ts`,
    getCurrentDirectory: () => "/",
    getCanonicalFileName: (path) => path,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => "\n",
    writeFile: () => undefined,
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeInfo,
  };
  const rootNames = [SCAFFOLDING_PATH, ...[...LIBRARY_DECLARATIONS.keys()].map(libraryPath), ...byPath.keys()];
  const program = ts.createProgram({ rootNames, options: OPTIONS, host });
  for (const { key, segments } of sources) {
    const file = segments && program.getSourceFile(estatePath(key));
    if (file) setSegments(file, segments);
  }
  return {
    program,
    imported(specifier, from) {
      const path = inEstate(specifier, from.fileName);
      return path === undefined ? undefined : program.getSourceFile(path);
    },
  };
}

function extensionOf(path: string): string {
  return /(?:\.d)?\.[cm]?ts$|\.[cm]?[jt]sx?$/.exec(path)?.[0] ?? ".ts";
}

function parse(
  path: string,
  text: string | undefined,
  options: ts.ScriptTarget | ts.CreateSourceFileOptions,
  source: ProgramSource | undefined,
): ts.SourceFile | undefined {
  if (text === undefined) return undefined;
  const files = source?.segments ? parsedMarkup : parsed;
  const kept = files.get(path);
  if (kept && (!source || kept.text === text)) return kept;
  try {
    // Most of the standard declarations' text is comments.
    const code = source ? text : text.replaceAll(/^\s*\/\*\*[^]*?\*\//gm, "");
    const file = ts.createSourceFile(path, code, options, false, source?.scriptKind);
    if (source && isTooDeep(file)) return undefined;
    files.set(path, file);
    return file;
  } catch (error) {
    // Nesting too deep for the parser's stack costs that file alone.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
