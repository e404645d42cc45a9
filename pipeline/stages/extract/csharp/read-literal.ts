import type { Syntax } from "../../../../schemas/csharp-facts.ts";
import type { Node } from "./syntax/node.ts";
import { runOf } from "./syntax/scan-string.ts";
import { LITERALS } from "./syntax/tokens.ts";

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", 0: "\0", b: "\b", f: "\f", v: "\v" };

function stringLiteral(value: string): Syntax {
  return { kind: "literal", value, type: "string" };
}

export function readLiteral(node: Node): Syntax | undefined {
  if (!LITERALS.has(node.type)) return undefined;
  const { text } = node;
  const quoted = text.slice(text.indexOf('"') + 1, text.lastIndexOf('"'));
  switch (node.type) {
    case "string_literal":
      return stringLiteral(unescape(quoted));
    case "verbatim_string_literal":
      return stringLiteral(quoted.replaceAll('""', '"'));
    case "raw_string_literal":
      return stringLiteral(dedent(unquote(quoted)));
    case "character_literal":
      return { kind: "literal", value: unescape(text.slice(1, -1)), type: "char" };
    case "boolean_literal":
      return { kind: "literal", value: text === "true", type: "bool" };
    case "null_literal":
      return { kind: "literal", value: null, type: "null" };
    default:
      return readNumber(text.toLowerCase().replaceAll("_", ""), node.type === "real_literal");
  }
}

function readNumber(text: string, isReal: boolean): Syntax {
  const suffix = (isReal ? /[fdm]?$/ : /[ul]*$/).exec(text)?.[0] ?? "";
  const value = Number(text.slice(0, text.length - suffix.length));
  const real = suffix === "f" ? "float" : suffix === "m" ? "decimal" : "double";
  const whole = (suffix.includes("u") ? "u" : "") + (suffix.includes("l") || value > 0xffffffff ? "long" : "int");
  return { kind: "literal", value: Number.isFinite(value) ? value : 0, type: isReal ? real : whole };
}

export function readInterpolation({ text: opening, children }: Node, read: (node: Node) => Syntax): Syntax {
  const items = children.map((part) => {
    if (part.type !== "string_text") return read(part);
    if (opening.endsWith('"""')) return stringLiteral(part.text);
    const plain = part.text.replaceAll("{{", "{").replaceAll("}}", "}");
    return stringLiteral(opening.includes("@") ? plain.replaceAll('""', '"') : unescape(plain));
  });
  return { kind: "interpolation", items };
}

function unescape(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(/\\(u[\da-fA-F]{4}|U[\da-fA-F]{8}|x[\da-fA-F]{1,4}|.)/g, (_, code: string) =>
    code.length > 1 ? String.fromCodePoint(Math.min(parseInt(code.slice(1), 16), 0x10ffff)) : (ESCAPES[code] ?? code),
  );
}

function unquote(text: string): string {
  const quotes = runOf(text, '"', 0);
  return text.slice(quotes, text.length - quotes);
}

function dedent(text: string): string {
  const lines = text.split("\n");
  if (lines.length < 3) return text;
  const indent = lines.at(-1)?.length ?? 0;
  return lines
    .slice(1, -1)
    .map((line) => line.slice(indent))
    .join("\n");
}
