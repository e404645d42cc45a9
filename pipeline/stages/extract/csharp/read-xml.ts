import { XMLParser, XMLValidator } from "fast-xml-parser";
import type { Diagnostic, SourceFile } from "../../../../schemas/estate.ts";
import { messageOf } from "../../../text/message-of.ts";

export interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: readonly XmlElement[];
  readonly text: string;
}

const MAX_DEPTH = 100;

const xml = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  parseTagValue: false,
  removeNSPrefix: true,
  maxNestedTags: MAX_DEPTH,
});

/** The root element, or a diagnostic in its place. */
export function readXml(file: SourceFile, report: (diagnostic: Diagnostic) => void): XmlElement | undefined {
  try {
    const verdict = XMLValidator.validate(file.text.trimStart());
    if (verdict === true) return toElements(xml.parse(file.text)).find((it) => !it.name.startsWith("?"));
    const message = `The project file is not valid XML: ${verdict.err.msg}`;
    report({ file: file.key, line: verdict.err.line, code: "syntax_error", message });
  } catch (error) {
    // The parser refuses some well-formed XML, such as entities that grow or name other files.
    const problem = /nested tags/i.test(messageOf(error))
      ? { code: "too_deep", message: `Not read: nested more than ${MAX_DEPTH} levels deep.` }
      : { code: "syntax_error", message: `The project file was not read: ${messageOf(error).slice(0, 200)}` };
    report({ file: file.key, line: null, ...problem });
  }
  return undefined;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function toElements(nodes: unknown): XmlElement[] {
  return (Array.isArray(nodes) ? nodes : []).filter(isRecord).flatMap((node) => {
    const name = Object.keys(node).find((key) => key !== ":@" && key !== "#text");
    if (!name) return [];
    const content: unknown[] = Array.isArray(node[name]) ? node[name] : [];
    const attributes = Object.entries(isRecord(node[":@"]) ? node[":@"] : {});
    return {
      name,
      attributes: Object.fromEntries(attributes.map(([key, value]) => [key, String(value)])),
      children: toElements(content),
      text: content.map((it) => (isRecord(it) && typeof it["#text"] === "string" ? it["#text"] : "")).join(""),
    };
  });
}
