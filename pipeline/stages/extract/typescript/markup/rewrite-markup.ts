import type { Diagnostic } from "../../../../../schemas/estate.ts";
import type { ProgramSource } from "../program/create-program.ts";
import { markupFailure } from "./markup-failure.ts";

export type Report = (diagnostic: Diagnostic) => void;

/** A single-file component as script. Each framework's parser is loaded only when it is needed. */
export async function rewriteComponent(source: ProgramSource, report: Report): Promise<ProgramSource> {
  const rewrite = /\.vue$/i.test(source.key)
    ? (await import("./vue/rewrite-vue.ts")).rewriteVue
    : /\.svelte$/i.test(source.key) && (await import("./svelte/rewrite-svelte.ts")).rewriteSvelte;
  try {
    return rewrite ? rewrite(source, report) : source;
  } catch (error) {
    report(markupFailure(source.key, error));
    return { ...source, text: "" };
  }
}

export function hasAngularMarkup(text: string): boolean {
  return text.includes("@angular/core") && /\b(?:template|templateUrl|host\w*)\s*:|@Host[LB]/.test(text);
}
