import type { BoundEstate, BoundFile, Declaration } from "../../../../schemas/bound.ts";
import type { CSharpFacts } from "../../../../schemas/csharp-facts.ts";
import type { Diagnostic, Estate } from "../../../../schemas/estate.ts";
import { bindAttributes } from "./bind-attributes.ts";
import { bindTypePart } from "./bind-declarations.ts";
import { bindExpression } from "./bind-expression.ts";
import { bind, type Context, declareLocal, derive, newLocals, newOutput } from "./context.ts";
import { type DeclaredFile, declareSymbols } from "./declare-symbols.ts";
import { GENERATED } from "./generate-members.ts";
import type { TypePart } from "./model.ts";
import { libraryType } from "./types.ts";

/** Declares every file's symbols first, so that each file can then be bound on its own. */
export function bindCSharp(_estate: Estate, facts: CSharpFacts): BoundEstate {
  const diagnostics: Diagnostic[] = [...facts.diagnostics];
  const declared = declareSymbols(facts);
  const files = declared.map((file) => {
    try {
      return bindFile(file, true);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      const message = "The code is nested too deeply to bind, so only its declarations were read.";
      diagnostics.push({ file: file.source.file, line: null, code: "too_deep", message });
      return bindFile(file, false);
    }
  });
  return { projects: facts.projects, files: withoutUnnamedPrograms(files, declared), diagnostics };
}

/** The compiler's `Program` class is a symbol only where some code names it. */
function withoutUnnamedPrograms(files: readonly BoundFile[], declared: readonly DeclaredFile[]): readonly BoundFile[] {
  const unnamed = new Set(declared.flatMap(({ program }) => (isGenerated(program) ? (program?.def.id ?? []) : [])));
  if (unnamed.size === 0) return files;
  for (const file of files) for (const use of file.uses) unnamed.delete(use.target);
  return files.map((file, index) =>
    declared[index]?.program ? { ...file, declarations: file.declarations.filter((it) => !unnamed.has(it.id)) } : file,
  );
}

function isGenerated(part: TypePart | undefined): boolean {
  return part?.fact.modifiers.includes(GENERATED) === true;
}

function bindFile({ source, id, scope, types, program }: DeclaredFile, withBodies: boolean): BoundFile {
  const { table } = scope.view;
  const { facts } = source;
  const output = newOutput(0, facts.statementsAt ?? 0);
  const binder: Context["binder"] = withBodies
    ? bindExpression
    : (_, __, type) => ({ expr: { kind: "other", items: [] }, type });
  const context: Context = {
    table,
    output,
    from: id,
    scope,
    self: undefined,
    locals: newLocals(),
    isInitializer: false,
    isTrial: false,
    returns: undefined,
    component: undefined,
    binder,
  };
  const topLevel = derive(context);
  topLevel.self = program?.def;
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
    body: facts.statements && bind(topLevel, facts.statements).expr,
    metrics: facts.metrics,
  };
  const parts = program && isGenerated(program) && program.header.parent === scope ? [program, ...types] : types;
  const declarations = [own];
  for (const part of parts) bindTypePart(context, part, id, declarations);
  const { uses, unresolved, counts } = output;
  return { file: source.file, project: source.project, declarations, uses, unresolved, counts };
}
