import { createRequire } from "node:module";
import type * as Svelte from "svelte/compiler";
import type { Diagnostic } from "../../../../../../schemas/estate.ts";
import type { ProgramSource } from "../../program/create-program.ts";
import { type Code, generateScript } from "../generate-script.ts";
import { componentCode, PLAIN_COMPONENT, SELF, templateCode } from "../scaffolding.ts";
import { declaredNames, parseSpan, type Rename, scriptKindOf, statementsCode } from "../script-code.ts";
import { positionIn } from "../written-place.ts";
import { markupCode } from "./markup-code.ts";

// `require` gets the compiler as one file, where `import` would load hundreds.
const { parse }: typeof Svelte = createRequire(import.meta.url)("svelte/compiler");

const BLOCK =
  /<!--[^]*?-->|<svelte:head>[^]*?<\/svelte:head>|(<(script|style)(?=[\s>])(?:[^>"']|"[^"]*"|'[^']*')*>)([^]*?)<\/\2\s*>/g;
const RUNE = /^\$(?:state|derived|effect|props|bindable|inspect|host)$/;

export function rewriteSvelte(origin: ProgramSource, report: (diagnostic: Diagnostic) => void): ProgramSource {
  const blocks = [...origin.text.matchAll(BLOCK)].flatMap(({ 1: opening, 2: tag, 3: content = "", index }) => {
    const start = index + (opening?.length ?? 0);
    return opening ? { origin, tag, opening, start, end: start + content.length } : [];
  });
  const scripts = blocks.filter(({ tag }) => tag === "script");
  const [shared, setup] = [true, false].map((is) => scripts.find(({ opening }) => /\bmodule\b/.test(opening) === is));
  const names = new Set(scripts.flatMap((span) => declaredNames(parseSpan(origin, span))));
  // `$cart` reads the store `cart`.
  const rename: Rename = (name, written) =>
    name.startsWith("$") && !RUNE.test(name) && !names.has(name) && names.has(name.slice(1))
      ? ["$$value(", withoutDollar(written), ")"]
      : undefined;

  // The parser sees empty blocks, since it would refuse a style sheet or script that needs preprocessing.
  const markup = blocks.reduce(
    (text, { start, end }) => text.slice(0, start) + " ".repeat(end - start) + text.slice(end),
    origin.text,
  );
  const fragment = parseMarkup(origin, markup, report);
  const shown = fragment?.nodes.filter((it) => it.type !== "Text" || it.data.trim()) ?? [];
  const extent = { origin, start: shown[0]?.start ?? 0, end: shown.at(-1)?.end ?? 0 };
  const code = componentCode(origin, [shared ? statementsCode(origin, shared, rename) : [], PLAIN_COMPONENT], setup, [
    setup ? statementsCode(origin, setup, rename) : [],
    shown.length > 0 ? templateCode("template", SELF, extent, markupCode(fragment, { origin, rename })) : [],
  ]);
  const scriptKind = scriptKindOf(scripts.map(({ opening }) => /\blang=["']?(\w+)/.exec(opening)?.[1]));
  return { ...origin, ...generateScript(code), scriptKind };
}

function withoutDollar(name: Code): Code {
  if (typeof name === "string" || !("text" in name)) return name;
  return { ...name, text: name.text.slice(1), offset: name.offset + 1 };
}

function parseMarkup(
  origin: ProgramSource,
  markup: string,
  report: (diagnostic: Diagnostic) => void,
  loose = false,
): Svelte.AST.Fragment | undefined {
  try {
    return parse(markup, { modern: true, loose }).fragment;
  } catch (error) {
    if (loose || !(error instanceof Error)) return undefined;
    const offset = "position" in error && Array.isArray(error.position) ? Number(error.position[0]) : 0;
    const [message = ""] = error.message.split("\n");
    report({ file: origin.key, line: positionIn(origin, offset).line, code: "syntax_error", message });
    return parseMarkup(origin, markup, report, true);
  }
}
