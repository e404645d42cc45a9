import type { SwitchSyntax, Syntax } from "../../../../schemas/csharp-facts.ts";
import { after, child, childrenOf, field, type Node, operands } from "./node.ts";
import { readPattern, readVariables } from "./read-pattern.ts";
import { readFunction } from "./read-signature.ts";
import { readType } from "./read-type.ts";
import { NOTHING, type Reader } from "./reader.ts";

/** Nothing where the node is no statement. */
export function readStatement(reader: Reader, node: Node): Syntax | undefined {
  const { read } = reader;
  switch (node.type) {
    case "expression_statement":
    case "global_statement":
      return read(node.children[0]);
    case "local_declaration_statement":
      return read(child(node, "variable_declaration"));
    case "variable_declaration":
      return readLocals(reader, node);
    case "local_function_statement":
      return readFunction(reader, node);
    case "block":
    case "try_statement":
    case "finally_clause":
    case "using_statement":
    case "lock_statement":
    case "fixed_statement":
    case "checked_statement":
    case "unsafe_statement":
      return { kind: "block", items: readStatements(reader, operands(node)) };
    case "catch_clause":
      return { kind: "block", items: operands(node).map(read), optional: true };
    case "catch_declaration":
      return readVariables(reader, field(node, "name") ?? DISCARD, readType(reader, field(node, "type")));
    case "labeled_statement":
      return read(node.children.at(-1));
    case "goto_statement":
      return child(node, "case") ? read(operands(node)[0]) : NOTHING;
    case "if_statement":
    case "conditional_expression": {
      const alternative = field(node, "alternative");
      const [test, whenTrue] = [read(field(node, "condition")), read(field(node, "consequence"))];
      return { kind: "if", test, whenTrue, whenFalse: alternative && read(alternative) };
    }
    case "do_statement":
    case "while_statement":
    case "for_statement": {
      const repeats = (it: Node): boolean => it.field === "body" || it.field === "update";
      const [always, repeated] = [operands(node).filter((it) => !repeats(it)), operands(node).filter(repeats)];
      const loop: Syntax = { kind: "block", items: repeated.reverse().map(read), optional: true };
      return { kind: "block", items: [...always.map(read), loop] };
    }
    case "foreach_statement":
      return {
        kind: "foreach",
        variable: readVariables(reader, field(node, "left") ?? DISCARD, readType(reader, field(node, "type"))),
        source: read(field(node, "right")),
        body: read(field(node, "body")),
      };
    case "return_statement":
    case "yield_statement":
    case "throw_statement":
    case "throw_expression": {
      const value = operands(node)[0];
      const kind = node.type === "return_statement" ? "return" : node.type === "yield_statement" ? "yield" : "throw";
      return { kind, value: value && read(value), at: reader.locate(node.start) };
    }
    case "switch_statement":
      return { kind: "switch", value: read(field(node, "value")), arms: readSections(reader, field(node, "body")) };
    case "switch_expression":
      return {
        kind: "switch",
        value: read(node.children[0]),
        arms: childrenOf(node, "switch_expression_arm").map((arm) => ({
          cases: [readCase(reader, arm, arm.children[0])],
          body: read(arm.children.at(-1)),
        })),
      };
    default:
      return undefined;
  }
}

const DISCARD: Node = { type: "discard", field: null, isToken: false, start: 0, end: 0, children: [] };

export function readStatements(reader: Reader, nodes: readonly Node[]): Syntax[] {
  return nodes.map(reader.read).filter((it) => it.kind !== "other" || it.items.length > 0);
}

function readLocals(reader: Reader, node: Node): Syntax {
  const type = readType(reader, field(node, "type"));
  const items = childrenOf(node, "variable_declarator").map((declarator): Syntax => {
    const left = readVariables(reader, declarator.children[0] ?? DISCARD, type);
    const value = after(declarator, "=");
    return value ? { kind: "assign", operator: "=", left, right: reader.read(value) } : left;
  });
  return items.length === 1 && items[0] ? items[0] : { kind: "sequence", items };
}

type Case = SwitchSyntax["arms"][number]["cases"][number];

function readCase(reader: Reader, node: Node, pattern: Node | undefined): Case {
  const when = child(node, "when_clause");
  return {
    pattern: pattern && pattern.type !== "discard" ? readPattern(reader, pattern) : undefined,
    when: when && reader.read(when.children[1]),
  };
}

/** The grammar gives each label a section, so labels without statements join the next. */
function readSections(reader: Reader, body: Node | undefined): SwitchSyntax["arms"] {
  const arms: SwitchSyntax["arms"][number][] = [];
  let cases: Case[] = [];
  for (const section of childrenOf(body, "switch_section")) {
    cases.push(readCase(reader, section, after(section, "case")));
    const statements = section.children.slice(section.children.findIndex((it) => it.type === ":") + 1);
    if (statements.length === 0) continue;
    arms.push({ cases, body: { kind: "sequence", items: readStatements(reader, statements) } });
    cases = [];
  }
  return arms;
}
