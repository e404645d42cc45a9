import type { Syntax } from "../../../../schemas/csharp-facts.ts";
import { type Node, type Source, textOf } from "./node.ts";

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", 0: "\0", b: "\b", f: "\f", v: "\v" };

function stringLiteral(value: string): Syntax {
  return { kind: "literal", value, type: "string" };
}

export function readLiteral(source: Source, node: Node): Syntax | undefined {
  if (!node.type.endsWith("_literal")) return undefined;
  const text = textOf(source, node);
  const quoted = text.slice(text.indexOf('"') + 1, text.lastIndexOf('"'));
  switch (node.type) {
    case "string_literal":
      return stringLiteral(unescape(quoted));
    case "verbatim_string_literal":
      return stringLiteral(quoted.replaceAll('""', '"'));
    case "raw_string_literal":
      return stringLiteral(dedent(quoted.replace(/^"+|"+$/g, "")));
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

export function readInterpolation(source: Source, node: Node, read: (node: Node | undefined) => Syntax): Syntax {
  const opening = /^[$@]+"*/.exec(source.text.slice(node.start, node.start + 12))?.[0] ?? "";
  const isVerbatim = opening.includes("@");
  const isRaw = !isVerbatim && opening.includes('"""');
  const quotes = isRaw ? opening.length - opening.indexOf('"') : 1;
  const items: Syntax[] = [];
  let offset = node.start + opening.indexOf('"') + quotes;
  function addText(end: number): void {
    const text = source.text.slice(offset, end);
    if (text === "") return;
    if (isRaw) return void items.push(stringLiteral(text));
    const plain = text.replaceAll("{{", "{").replaceAll("}}", "}");
    items.push(stringLiteral(isVerbatim ? plain.replaceAll('""', '"') : unescape(plain)));
  }
  for (const hole of node.children) {
    if (hole.type !== "interpolation") continue;
    addText(hole.start);
    items.push(read(hole.children.find((it) => !it.type.startsWith("interpolation_"))));
    offset = hole.end;
  }
  addText(node.end - quotes);
  return { kind: "interpolation", items };
}

function unescape(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(/\\(u[\da-fA-F]{4}|U[\da-fA-F]{8}|x[\da-fA-F]{1,4}|.)/g, (_, code: string) =>
    code.length > 1 ? String.fromCodePoint(Math.min(parseInt(code.slice(1), 16), 0x10ffff)) : (ESCAPES[code] ?? code),
  );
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
