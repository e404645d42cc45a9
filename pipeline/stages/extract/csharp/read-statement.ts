import type { SwitchSyntax, Syntax } from "../../../../schemas/csharp-facts.ts";
import { readPattern, readVariables } from "./read-pattern.ts";
import { readType } from "./read-type.ts";
import type { Reader } from "./reader.ts";
import { childrenOf, field, type Node } from "./syntax/node.ts";

type Arm = SwitchSyntax["arms"][number];

/** Nothing where the node is neither a statement nor an expression that branches or throws. */
export function readStatement(reader: Reader, node: Node): Syntax | undefined {
  const { read } = reader;
  const { type, children } = node;
  switch (type) {
    case "block":
      return { kind: "block", items: readStatements(reader, children) };
    case "variables":
      return readLocals(reader, node);
    case "if": {
      const [test, whenTrue] = [read(children[0]), read(children[1])];
      return { kind: "if", test, whenTrue, whenFalse: children.length > 2 ? read(children[2]) : undefined };
    }
    case "return":
    case "yield":
    case "throw":
      return { kind: type, value: children.length > 0 ? read(children[0]) : undefined, at: reader.locate(node.start) };
    case "foreach":
      return { kind: "foreach", variable: read(children[0]), source: read(children[1]), body: read(children[2]) };
    case "loop":
      return { kind: "block", items: children.map(read) };
    case "optional_block":
      return { kind: "block", items: children.map(read), optional: true };
    case "switch_statement":
    case "switch_expression":
      return { kind: "switch", value: read(children[0]), arms: children.slice(1).map((it) => readArm(reader, it)) };
    case "global_statement":
      return read(children[0]);
    default:
      return undefined;
  }
}

export function readStatements(reader: Reader, nodes: readonly Node[]): Syntax[] {
  const items: Syntax[] = [];
  for (const node of nodes) if (node.type !== "empty") items.push(reader.read(node));
  return items;
}

function readLocals(reader: Reader, node: Node): Syntax {
  const type = readType(reader, field(node, "type"));
  const items = childrenOf(node, "declarator").map(({ children }): Syntax => {
    const left = readVariables(children[0], type);
    return children.length > 1 ? { kind: "assign", operator: "=", left, right: reader.read(children[1]) } : left;
  });
  return items.length === 1 && items[0] ? items[0] : { kind: "sequence", items };
}

function readArm(reader: Reader, node: Node): Arm {
  const cases = childrenOf(node, "case").map((label) => {
    const [pattern, when] = [field(label, "pattern"), field(label, "when")];
    return {
      pattern: pattern && pattern.type !== "discard" ? readPattern(reader, pattern) : undefined,
      when: when && reader.read(when),
    };
  });
  if (node.type === "arm") return { cases, body: reader.read(node.children[1]) };
  return { cases, body: { kind: "sequence", items: readStatements(reader, node.children.slice(cases.length)) } };
}
