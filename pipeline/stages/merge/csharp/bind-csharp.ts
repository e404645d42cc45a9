import type { BoundEstate, BoundFile, Declaration } from "../../../../schemas/bound.ts";
import type { CSharpFacts } from "../../../../schemas/csharp-facts.ts";
import type { Diagnostic, Estate } from "../../../../schemas/estate.ts";
import { bindAttributes } from "./bind-attributes.ts";
import { bindTypePart } from "./bind-declarations.ts";
import { bindExpression } from "./bind-expression.ts";
import { bind, type Context, declareLocal, type FileOutput } from "./context.ts";
import { type DeclaredFile, declareSymbols } from "./declare-symbols.ts";
import { libraryType } from "./types.ts";

/** Declares every file's symbols first, so that each file can then be bound on its own. */
export function bindCSharp(_estate: Estate, facts: CSharpFacts): BoundEstate {
  const diagnostics: Diagnostic[] = [...facts.diagnostics];
  const files = declareSymbols(facts).map((file) => {
    try {
      return bindFile(file, true);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      const message = "The code is nested too deeply to bind, so only its declarations were read.";
      diagnostics.push({ file: file.source.file, line: null, code: "too_deep", message });
      return bindFile(file, false);
    }
  });
  return { projects: facts.projects, files, diagnostics };
}

function bindFile({ source, id, scope, types }: DeclaredFile, withBodies: boolean): BoundFile {
  const { table } = scope.view;
  const { facts } = source;
  const output: FileOutput = {
    uses: [],
    unresolved: [],
    counts: { bound: 0, candidates: 0, external: 0, unresolved: 0 },
    primaryParameters: new Map(),
    slots: 0,
  };
  const binder: Context["binder"] = withBodies
    ? bindExpression
    : (_, __, type) => ({ expr: { kind: "other", items: [] }, type });
  const context: Context = { table, output, from: id, scope, locals: {}, binder };
  if (facts.statements) declareLocal(context, "args", libraryType(table, "Array", [libraryType(table, "string")]));
  const path = source.file.slice(source.file.indexOf("/") + 1);
  const own: Declaration = {
    id,
    kind: "file",
    name: path.slice(path.lastIndexOf("/") + 1),
    qualifiedName: path,
    line: 1,
    column: 1,
    startLine: 1,
    endLine: facts.lines,
    hash: facts.hash,
    visibility: "public",
    attributes: bindAttributes(context, facts.attributes),
    body: facts.statements && bind(context, facts.statements).expr,
    metrics: facts.metrics,
  };
  const declarations = [own, ...types.flatMap((part) => bindTypePart(context, part, id))];
  const { uses, unresolved, counts } = output;
  return { file: source.file, project: source.project, declarations, uses, unresolved, counts };
}
