import type { BoundFile, Declaration } from "../../../../schemas/bound.ts";
import { baseName } from "../../../text/base-name.ts";
import { type Assumptions, assumptionsOf } from "./assumptions.ts";
import { bindAttributes } from "./bind-attributes.ts";
import { bindTypePart } from "./bind-declarations.ts";
import { bindExpression } from "./bind-expression.ts";
import { bind, type Context, declareLocal, derive, newLocals, newOutput } from "./context.ts";
import type { DeclaredFile } from "./declare-symbols.ts";
import { GENERATED } from "./generate-members.ts";
import type { TypePart } from "./model.ts";
import { libraryType } from "./types.ts";

export interface Binding {
  readonly bound: BoundFile;
  readonly assumed: Assumptions;
  /** Its bodies did not fit on the stack, and were left out. */
  readonly isTooDeep: boolean;
}

export function bindFile(file: DeclaredFile): Binding {
  try {
    return bindWith(file, true);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return bindWith(file, false);
  }
}

export function isGenerated(part: TypePart | undefined): boolean {
  return part?.fact.modifiers.includes(GENERATED) === true;
}

function bindWith({ source, id, scope, types, program }: DeclaredFile, withBodies: boolean): Binding {
  const { table } = scope.view;
  const { facts } = source;
  const output = newOutput(facts.statementsAt ?? 0);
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
    name: baseName(path),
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
  const bound = { file: source.file, project: source.project, declarations, uses, unresolved, counts };
  return { bound, assumed: assumptionsOf(output.asked, table), isTooDeep: !withBodies };
}
