import type { BoundEstate, BoundFile, Declaration, Project } from "../../../../schemas/bound.ts";
import type { Estate, SourceFile } from "../../../../schemas/estate.ts";
import type { SymbolId } from "../../../../schemas/expression.ts";
import { isNativeLanguage, isTypeKind } from "../../../../schemas/vocabulary.ts";

export interface CodeFile {
  readonly source: SourceFile;
  readonly bound: BoundFile;
  readonly project: Project;
  readonly isTest: boolean;
  readonly isDotnet: boolean;
}

/** A declared symbol with its parts joined. Its fields and file are those of its main part. */
export interface CodeSymbol extends Declaration {
  /** Its place in `SymbolTable.all`, so that what is known of each symbol can be kept in an array. */
  readonly index: number;
  readonly file: CodeFile;
  readonly owner: CodeSymbol | undefined;
  readonly members: readonly CodeSymbol[];
}

export interface SymbolTable {
  readonly files: readonly CodeFile[];
  readonly all: readonly CodeSymbol[];
  get(id: SymbolId | undefined): CodeSymbol | undefined;
}

type Draft = { -readonly [Key in keyof Required<CodeSymbol>]: CodeSymbol[Key] } & { members: CodeSymbol[] };

interface Part {
  readonly declaration: Declaration;
  readonly file: CodeFile;
}

export function indexSymbols(estate: Estate, bound: BoundEstate): SymbolTable {
  const files = codeFiles(estate, bound);
  const byId = new Map<SymbolId, Draft>();
  const all: Draft[] = [];
  const declarations: Declaration[] = [];
  for (const file of files) {
    for (const declaration of file.bound.declarations) {
      const earlier = byId.get(declaration.id);
      const index = earlier?.index ?? all.length;
      const part = earlier
        ? joinParts({ declaration: declarations[index]!, file: earlier.file }, { declaration, file })
        : { declaration, file };
      declarations[index] = part.declaration;
      byId.set(declaration.id, (all[index] = symbolOf(part, index)));
    }
  }
  for (const symbol of all) {
    const owner = symbol.parent === undefined ? undefined : byId.get(symbol.parent);
    if (owner === symbol) continue;
    symbol.owner = owner;
    owner?.members.push(symbol);
  }
  return { files, all, get: (id) => (id === undefined ? undefined : byId.get(id)) };
}

/** Every field is written out, so that all symbols have one shape: a spread makes each later scan several times slower. */
function symbolOf({ declaration: it, file }: Part, index: number): Draft {
  return {
    index,
    file,
    owner: undefined,
    members: [],
    id: it.id,
    kind: it.kind,
    name: it.name,
    qualifiedName: it.qualifiedName,
    parent: it.parent,
    line: it.line,
    column: it.column,
    startLine: it.startLine,
    endLine: it.endLine,
    hash: it.hash,
    visibility: it.visibility,
    signature: it.signature,
    namespace: it.namespace,
    isStatic: it.isStatic,
    isAbstract: it.isAbstract,
    isOverride: it.isOverride,
    typeParameters: it.typeParameters,
    bases: it.bases,
    overrides: it.overrides,
    parameters: it.parameters,
    type: it.type,
    attributes: it.attributes,
    body: it.body,
    value: it.value,
    exports: it.exports,
    metrics: it.metrics,
    mentions: it.mentions,
    rows: it.rows,
  };
}

function codeFiles(estate: Estate, bound: BoundEstate): CodeFile[] {
  const sources = new Map(estate.files.map((file) => [file.key, file]));
  const projects = new Map(bound.projects.map((project) => [`${project.kind} ${project.key}`, project]));
  return bound.files.map((file) => {
    const source = sources.get(file.file);
    const isDotnet = source?.language === "csharp" || source?.language === "razor";
    const kind = isDotnet
      ? "dotnet"
      : source?.language === "sql" || source?.language === "prisma"
        ? "database"
        : "script";
    const project =
      (isNativeLanguage(source?.language ?? null) ? projects.get(`${kind} ${file.project}`) : undefined) ??
      projects.get(`imported ${file.project}`) ??
      projects.get(`${kind} ${file.project}`);
    if (!source || !project) throw new Error(`${file.file} was bound without its source or its project.`);
    return { source, bound: file, project, isDotnet, isTest: project.isTest || source.role === "test" };
  });
}

function joinParts(first: Part, second: Part): Part {
  const [{ declaration: main, file }, { declaration: other }] =
    weight(second) > weight(first) ? [second, first] : [first, second];
  const declaration = {
    ...other,
    ...main,
    bases: [...(main.bases ?? []), ...(other.bases ?? [])],
    overrides: [...(main.overrides ?? []), ...(other.overrides ?? [])],
    attributes: [...(main.attributes ?? []), ...(other.attributes ?? [])],
  };
  return { declaration, file };
}

/** The part that people mean is the one with the code, the markup, or at least not the generated one. */
function weight({ declaration, file }: Part): number {
  if (declaration.body ?? declaration.value) return 3;
  if (declaration.kind === "component") return 2;
  return file.source.role === "generated" ? 0 : 1;
}

/** The type whose `this` the symbol's code sees. */
export function declaringType(symbol: CodeSymbol): CodeSymbol | undefined {
  let owner = symbol.owner;
  while (owner && !isTypeKind(owner.kind)) owner = owner.owner;
  return owner;
}

export function isCallable(symbol: CodeSymbol): boolean {
  return symbol.kind === "function" || symbol.kind === "method" || symbol.kind === "constructor";
}

export function isClass(symbol: CodeSymbol): boolean {
  return symbol.kind === "class" || symbol.kind === "struct" || symbol.kind === "component";
}

/** A global that a `.d.ts` file only announces, as bundlers' automatic imports do. It is a library's. */
export function isAmbient({ kind, file }: CodeSymbol): boolean {
  return (kind === "variable" || kind === "function") && file.source.path.endsWith(".d.ts");
}
