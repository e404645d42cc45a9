// Only the fields that the binders of C# and of scripts set.
import type {
  Attribute,
  BoundFile,
  Declaration,
  DeclaredParameter,
  Metrics,
  UnresolvedUse,
  Use,
  UseCounts,
} from "../bound.ts";
import type { SymbolId } from "../expression.ts";
import { type Reader, readGivenType, readList, readNumber, readType, readTypes, readValue } from "./reader.ts";
import { readExpr, readOptionalExpr, writeExpr, writeParameter } from "./packed-expression.ts";
import { writeList, writeNumber, writeOnce, type Writer, writeType, writeValue } from "./writer.ts";

type Override = NonNullable<Declaration["overrides"]>[number];

export function writeFile(writer: Writer, file: BoundFile): void {
  writer.expressions?.clear();
  writeValue(writer, file.file);
  writeValue(writer, file.project);
  writeList(writer, file.declarations, writeDeclaration);
  writeList(writer, file.uses, writeUse);
  writeList(writer, file.unresolved, writeUnresolvedUse);
  writeUseCounts(writer, file.counts);
}

export function readFile(reader: Reader, offset: number): BoundFile {
  reader.offset = offset;
  reader.expressions = [];
  return {
    file: readValue(reader),
    project: readValue(reader),
    declarations: readList(reader, readDeclaration)!,
    uses: readList(reader, readUse)!,
    unresolved: readList(reader, readUnresolvedUse)!,
    counts: readUseCounts(reader),
  };
}

function writeDeclaration(writer: Writer, declaration: Declaration): void {
  writeValue(writer, declaration.id);
  writeValue(writer, declaration.kind);
  writeOnce(writer, declaration.qualifiedName);
  writeValue(writer, declaration.name);
  writeNumber(writer, declaration.line);
  writeNumber(writer, declaration.column);
  writeValue(writer, declaration.parent);
  writeNumber(writer, declaration.startLine);
  writeNumber(writer, declaration.endLine);
  writeOnce(writer, declaration.hash);
  writeValue(writer, declaration.visibility);
  writeList(writer, declaration.typeParameters, writeValue);
  writeOnce(writer, declaration.signature);
  writeValue(writer, declaration.namespace);
  writeValue(writer, declaration.isStatic);
  writeValue(writer, declaration.isAbstract);
  writeValue(writer, declaration.isOverride);
  writeList(writer, declaration.bases, writeType);
  writeList(writer, declaration.overrides, writeOverride);
  writeList(writer, declaration.parameters, writeDeclaredParameter);
  writeType(writer, declaration.type);
  writeList(writer, declaration.attributes, writeAttribute);
  writeExpr(writer, declaration.body);
  writeExpr(writer, declaration.value);
  writeMetrics(writer, declaration.metrics);
  writeList(writer, declaration.exports && Object.entries(declaration.exports), writeExport);
}

function readDeclaration(reader: Reader): Declaration {
  return {
    id: readValue(reader),
    kind: readValue(reader),
    qualifiedName: readValue(reader),
    name: readValue(reader),
    line: readNumber(reader),
    column: readNumber(reader),
    parent: readValue(reader),
    startLine: readNumber(reader),
    endLine: readNumber(reader),
    hash: readValue(reader),
    visibility: readValue(reader),
    typeParameters: readList(reader, readValue<string>),
    signature: readValue(reader),
    namespace: readValue(reader),
    isStatic: readValue(reader),
    isAbstract: readValue(reader),
    isOverride: readValue(reader),
    bases: readTypes(reader),
    overrides: readList(reader, readOverride),
    parameters: readList(reader, readDeclaredParameter),
    type: readType(reader),
    attributes: readList(reader, readAttribute),
    body: readOptionalExpr(reader),
    value: readOptionalExpr(reader),
    metrics: readMetrics(reader),
    exports: readExports(reader),
  };
}

function writeExport(writer: Writer, [name, id]: readonly [string, SymbolId]): void {
  writeValue(writer, name);
  writeValue(writer, id);
}

function readExports(reader: Reader): Declaration["exports"] {
  const entries = readList(reader, (): [string, SymbolId] => [readValue(reader), readValue(reader)]);
  return entries && Object.fromEntries(entries);
}

function writeDeclaredParameter(writer: Writer, parameter: DeclaredParameter): void {
  writeParameter(writer, parameter);
  writeList(writer, parameter.attributes, writeAttribute);
}

function readDeclaredParameter(reader: Reader): DeclaredParameter {
  return {
    name: readValue(reader),
    slot: readNumber(reader),
    type: readType(reader),
    default: readOptionalExpr(reader),
    rest: readValue(reader),
    attributes: readList(reader, readAttribute),
  };
}

function writeAttribute(writer: Writer, attribute: Attribute): void {
  writeNumber(writer, attribute.line);
  writeNumber(writer, attribute.column);
  writeType(writer, attribute.type);
  writeValue(writer, attribute.target);
  writeList(writer, attribute.args, writeExpr);
  writeList(writer, attribute.names, writeValue);
}

function readAttribute(reader: Reader): Attribute {
  return {
    line: readNumber(reader),
    column: readNumber(reader),
    type: readGivenType(reader),
    target: readValue(reader),
    args: readList(reader, readExpr)!,
    names: readList(reader, readValue<string | null>),
  };
}

function writeOverride(writer: Writer, override: Override): void {
  writeValue(writer, override.member);
  writeValue(writer, override.contract);
}

function readOverride(reader: Reader): Override {
  return { member: readValue(reader), contract: readValue(reader) };
}

function writeUnresolvedUse(writer: Writer, use: UnresolvedUse): void {
  writeValue(writer, use.from);
  writeValue(writer, use.name);
  writeValue(writer, use.reason);
  writeNumber(writer, use.line);
  writeNumber(writer, use.column);
}

function readUnresolvedUse(reader: Reader): UnresolvedUse {
  return {
    from: readValue(reader),
    name: readValue(reader),
    reason: readValue(reader),
    line: readNumber(reader),
    column: readNumber(reader),
  };
}

function writeUseCounts(writer: Writer, counts: UseCounts): void {
  writeNumber(writer, counts.bound);
  writeNumber(writer, counts.candidates);
  writeNumber(writer, counts.external);
  writeNumber(writer, counts.unresolved);
}

function readUseCounts(reader: Reader): UseCounts {
  return {
    bound: readNumber(reader),
    candidates: readNumber(reader),
    external: readNumber(reader),
    unresolved: readNumber(reader),
  };
}

function writeUse(writer: Writer, use: Use): void {
  writeValue(writer, use.from);
  writeValue(writer, use.target);
  writeValue(writer, use.relation);
  writeNumber(writer, use.line);
  writeNumber(writer, use.column);
  writeValue(writer, use.rule);
  if (use.rule) writeValue(writer, use.confidence);
}

function readUse(reader: Reader): Use {
  const use: Use = {
    from: readValue(reader),
    target: readValue(reader),
    relation: readValue(reader),
    line: readNumber(reader),
    column: readNumber(reader),
  };
  const rule = readValue<string | undefined>(reader);
  return rule ? { ...use, confidence: readValue(reader), rule } : use;
}

function writeMetrics(writer: Writer, metrics: Metrics | undefined): void {
  writeNumber(writer, metrics ? 1 : 0);
  if (!metrics) return;
  writeNumber(writer, metrics.branches);
  writeNumber(writer, metrics.loops);
  writeNumber(writer, metrics.catches);
}

function readMetrics(reader: Reader): Metrics | undefined {
  if (readNumber(reader) === 0) return undefined;
  return { branches: readNumber(reader), loops: readNumber(reader), catches: readNumber(reader) };
}
