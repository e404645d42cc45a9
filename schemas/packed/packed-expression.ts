import type { Expr, Parameter, Position, Property } from "../expression.ts";
import { type Reader, readGivenType, readList, readNumber, readType, readTypes, readValue } from "./reader.ts";
import { writeList, writeNumber, type Writer, writeType, writeValue } from "./writer.ts";

/** An expression starts with 0 if it is absent, else with its kind's place here, or with its number if it was met. */
const KINDS = [
  undefined,
  "name",
  "call",
  "local",
  "literal",
  "assign",
  "block",
  "if",
  "new",
  "operator",
  "return",
  "throw",
  "array",
  "other",
  "object",
  "function",
  "element",
  "concat",
  "this",
  "base",
  "type",
  "spread",
  "index",
] as const;

export function writeExpr(writer: Writer, expr: Expr | undefined): void {
  if (!expr) return writeNumber(writer, 0);
  const met = writer.expressions?.get(expr);
  writeNumber(writer, met ?? KINDS.indexOf(expr.kind));
  if (met !== undefined) return;
  writeFields(writer, expr);
  writer.expressions?.set(expr, KINDS.length + writer.expressions.size);
}

export function readOptionalExpr(reader: Reader): Expr | undefined {
  const mark = readNumber(reader);
  if (mark >= KINDS.length) return reader.expressions[mark - KINDS.length];
  const kind = KINDS[mark];
  const expr = kind && readFields(reader, kind);
  if (expr) reader.expressions.push(expr);
  return expr;
}

export function readExpr(reader: Reader): Expr {
  return readOptionalExpr(reader)!;
}

function writeFields(writer: Writer, expr: Expr): void {
  switch (expr.kind) {
    case "name":
      writeValue(writer, expr.name);
      writeNumber(writer, expr.line);
      writeNumber(writer, expr.column);
      writeExpr(writer, expr.on);
      writeType(writer, expr.onType);
      writeValue(writer, expr.target);
      writeList(writer, expr.candidates, writeValue);
      writeList(writer, expr.typeArgs, writeType);
      writeType(writer, expr.type);
      writeValue(writer, expr.library);
      return;
    case "call":
      writeExpr(writer, expr.callee);
      writeList(writer, expr.args, writeExpr);
      writeList(writer, expr.names, writeValue);
      writeType(writer, expr.type);
      return;
    case "local":
      writeValue(writer, expr.name);
      writeNumber(writer, expr.slot);
      writeType(writer, expr.type);
      return;
    case "literal":
      writeValue(writer, expr.value);
      return;
    case "assign":
      writeExpr(writer, expr.to);
      writeExpr(writer, expr.value);
      writeValue(writer, expr.append);
      return;
    case "block":
      writeList(writer, expr.items, writeExpr);
      writeValue(writer, expr.optional);
      return;
    case "if":
      writeExpr(writer, expr.test);
      writeExpr(writer, expr.whenTrue);
      writeExpr(writer, expr.whenFalse);
      return;
    case "new":
      writeNumber(writer, expr.line);
      writeNumber(writer, expr.column);
      writeType(writer, expr.type);
      writeList(writer, expr.args, writeExpr);
      writeList(writer, expr.names, writeValue);
      writeValue(writer, expr.target);
      writeExpr(writer, expr.init);
      return;
    case "operator":
      writeValue(writer, expr.operator);
      writeList(writer, expr.operands, writeExpr);
      return;
    case "return":
    case "throw":
      writeExpr(writer, expr.value);
      return;
    case "array":
    case "other":
      writeList(writer, expr.items, writeExpr);
      return;
    case "object":
      writeList(writer, expr.properties, writeProperty);
      return;
    case "function":
      writeNumber(writer, expr.line);
      writeNumber(writer, expr.column);
      writeList(writer, expr.parameters, writeParameter);
      writeExpr(writer, expr.body);
      writePosition(writer, expr.end);
      return;
    case "element":
      writeNumber(writer, expr.line);
      writeNumber(writer, expr.column);
      writeExpr(writer, expr.tag);
      writeList(writer, expr.attributes, writeProperty);
      writeList(writer, expr.children, writeExpr);
      return;
    case "concat":
      writeList(writer, expr.parts, writeExpr);
      return;
    case "this":
    case "base":
      return;
    case "type":
      writeType(writer, expr.type);
      return;
    case "spread":
      writeExpr(writer, expr.value);
      return;
    case "index":
      writeExpr(writer, expr.on);
      writeExpr(writer, expr.key);
      return;
  }
}

function readFields(reader: Reader, kind: Expr["kind"]): Expr {
  switch (kind) {
    case "name":
      return {
        kind,
        name: readValue(reader),
        line: readNumber(reader),
        column: readNumber(reader),
        on: readOptionalExpr(reader),
        onType: readType(reader),
        target: readValue(reader),
        candidates: readList(reader, readValue<string>),
        typeArgs: readTypes(reader),
        type: readType(reader),
        library: readValue(reader),
      };
    case "call":
      return {
        kind,
        callee: readExpr(reader),
        args: readList(reader, readExpr)!,
        names: readList(reader, readValue<string | null>),
        type: readType(reader),
      };
    case "local":
      return { kind, name: readValue(reader), slot: readNumber(reader), type: readType(reader) };
    case "literal":
      return { kind, value: readValue(reader) };
    case "assign":
      return { kind, to: readExpr(reader), value: readExpr(reader), append: readValue(reader) };
    case "block":
      return { kind, items: readList(reader, readExpr)!, optional: readValue(reader) };
    case "if":
      return { kind, test: readExpr(reader), whenTrue: readExpr(reader), whenFalse: readOptionalExpr(reader) };
    case "new":
      return {
        kind,
        line: readNumber(reader),
        column: readNumber(reader),
        type: readGivenType(reader),
        args: readList(reader, readExpr)!,
        names: readList(reader, readValue<string | null>),
        target: readValue(reader),
        init: readOptionalExpr(reader),
      };
    case "operator":
      return { kind, operator: readValue(reader), operands: readList(reader, readExpr)! };
    case "return":
    case "throw":
      return { kind, value: readOptionalExpr(reader) };
    case "array":
    case "other":
      return { kind, items: readList(reader, readExpr)! };
    case "object":
      return { kind, properties: readList(reader, readProperty)! };
    case "function":
      return {
        kind,
        line: readNumber(reader),
        column: readNumber(reader),
        parameters: readList(reader, readParameter)!,
        body: readExpr(reader),
        end: readPosition(reader),
      };
    case "element":
      return {
        kind,
        line: readNumber(reader),
        column: readNumber(reader),
        tag: readExpr(reader),
        attributes: readList(reader, readProperty)!,
        children: readList(reader, readExpr)!,
      };
    case "concat":
      return { kind, parts: readList(reader, readExpr)! };
    case "this":
    case "base":
      return { kind };
    case "type":
      return { kind, type: readGivenType(reader) };
    case "spread":
      return { kind, value: readExpr(reader) };
    case "index":
      return { kind, on: readExpr(reader), key: readOptionalExpr(reader) };
  }
}

function writeProperty(writer: Writer, property: Property): void {
  writeValue(writer, property.name);
  writeExpr(writer, property.value);
  writeExpr(writer, property.key);
}

function readProperty(reader: Reader): Property {
  return { name: readValue(reader), value: readExpr(reader), key: readOptionalExpr(reader) };
}

export function writeParameter(writer: Writer, parameter: Parameter): void {
  writeValue(writer, parameter.name);
  writeNumber(writer, parameter.slot);
  writeType(writer, parameter.type);
  writeExpr(writer, parameter.default);
  writeValue(writer, parameter.rest);
}

function readParameter(reader: Reader): Parameter {
  return {
    name: readValue(reader),
    slot: readNumber(reader),
    type: readType(reader),
    default: readOptionalExpr(reader),
    rest: readValue(reader),
  };
}

function writePosition(writer: Writer, position: Position): void {
  writeNumber(writer, position.line);
  writeNumber(writer, position.column);
}

function readPosition(reader: Reader): Position {
  return { line: readNumber(reader), column: readNumber(reader) };
}
