import { posix } from "node:path";
import { baseParse, type ElementNode, NodeTypes } from "@vue/compiler-core";
import { ts } from "../../compiler.js";
import type { Diagnostic } from "../../../../../../schemas/estate.ts";
import type { ProgramSource } from "../../program/create-program.ts";
import { AUTO_IMPORT, pascalCase } from "../../projects/auto-imports.ts";
import { copied, generateScript } from "../generate-script.ts";
import { componentCode, templateCode } from "../scaffolding.ts";
import { declaredNames, parseSpan, scriptKindOf } from "../script-code.ts";
import { markupCode, spanOf } from "./markup-code.ts";
import { NO_OPTIONS, readOptions } from "./read-options.ts";

const VOID_TAG = /^(?:area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
const LAZY_IMPORT = /^[^{]*=>\s*import\([^"'`]*["'`]([^"'`]+)["'`]/;

export function rewriteVue(origin: ProgramSource, report: (diagnostic: Diagnostic) => void): ProgramSource {
  const blocks = readBlocks(origin, report);
  const scripts = blocks.filter(({ tag }) => tag === "script");
  const scriptKind = scriptKindOf(scripts.map((it) => attribute(it, "lang")));
  const [plain, setup] = [false, true].map((isSetup) => {
    const content = scripts.find((it) => (attribute(it, "setup") !== undefined) === isSetup)?.children[0];
    const span = content && spanOf(content);
    return span && { origin, ...span, file: parseSpan(origin, span, scriptKind) };
  });
  const options = plain ? readOptions(origin, plain, plain.file) : NO_OPTIONS;
  const visible = setup ? [setup.file, ...(plain ? [plain.file] : [])] : [];
  const bindings = new Set(visible.flatMap((file) => declaredNames(file)));
  const values = new Map([...visible.flatMap(constantsOf), ...options.components]);

  const imported: string[] = [];
  const importOf = (specifier: string): string => `$$${imported.push(specifier) - 1}`;
  const componentOf = (tag: string): string | undefined => {
    const name = pascalCase(tag);
    const registered = [...options.components.keys()].find((key) => pascalCase(key) === name);
    // Vue takes `<header>` for the plain tag even where a `Header` is at hand.
    if (!/[A-Z-]/.test(tag) && registered !== tag) return undefined;
    const value = values.get(registered ?? name);
    const lazy = value && LAZY_IMPORT.exec(value.getText())?.[1];
    if (lazy) return importOf(lazy);
    if (registered && value && ts.isIdentifier(value)) return value.text;
    if (bindings.has(name.split(".")[0] ?? "")) return name;
    if (name === pascalCase(posix.basename(origin.key, ".vue"))) return options.owner;
    return origin.imports.some(([it]) => it === AUTO_IMPORT + name) ? importOf(AUTO_IMPORT + name) : undefined;
  };

  const template = blocks.find(({ tag }) => tag === "template");
  const markup = markupCode(template?.children ?? [], { origin, bindings, locals: new Set(), componentOf });
  const props = setup && propsType(setup.file);
  const instance = [
    setup ? [copied(origin, setup.start, setup.end), "\n"] : [],
    template
      ? templateCode("template", options.owner, { origin, ...spanOf(template) }, markup, props && `this: ${props}`)
      : [],
    imported.map((specifier, index) => `\nimport $$${index} from ${JSON.stringify(specifier)};`),
  ];
  return { ...origin, ...generateScript(componentCode(origin, options.code, setup ?? plain, instance)), scriptKind };
}

function readBlocks({ key: file, text }: ProgramSource, report: (diagnostic: Diagnostic) => void): ElementNode[] {
  const errors: Diagnostic[] = [];
  const root = baseParse(text, {
    parseMode: "sfc",
    isVoidTag: (tag) => VOID_TAG.test(tag),
    onError: ({ loc, message }) => errors.push({ file, line: loc?.start.line ?? null, code: "syntax_error", message }),
  });
  if (errors[0]) report(errors[0]);
  const blocks = root.children.filter((it) => it.type === NodeTypes.ELEMENT);
  for (const block of blocks) {
    const isForeign = block.tag === "template" && (attribute(block, "lang") ?? "html") !== "html";
    if (!isForeign && (block.tag === "style" || attribute(block, "src") === undefined)) continue;
    const message = `This <${block.tag}> is in another file or language, and was not read.`;
    report({ file, line: block.loc.start.line, code: "template_not_read", message });
  }
  return blocks;
}

function attribute({ props }: ElementNode, name: string): string | undefined {
  const found = props.filter((it) => it.type === NodeTypes.ATTRIBUTE).find((it) => it.name === name);
  return found && (found.value?.content ?? "");
}

function constantsOf({ statements }: ts.SourceFile): (readonly [string, ts.Expression])[] {
  return statements
    .filter(ts.isVariableStatement)
    .flatMap(({ declarationList }) => declarationList.declarations)
    .flatMap(({ name, initializer }) => (initializer ? [[name.getText(), initializer] as const] : []));
}

/** Markup names props without declaring them. */
function propsType(node: ts.Node): string | undefined {
  const isProps = ts.isCallExpression(node) && node.expression.getText() === "defineProps";
  return isProps ? node.typeArguments?.[0]?.getText() : ts.forEachChild(node, propsType);
}
