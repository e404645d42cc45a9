import type { Diagnostic } from "../../../../../schemas/estate.ts";
import type { ProgramSource } from "../program/create-program.ts";
import type { ScriptJob } from "../script-job.ts";
import { markupFailure } from "./markup-failure.ts";

type Report = (diagnostic: Diagnostic) => void;

/** The job's sources with their markup as script. Each framework's parser is loaded only when it is needed. */
export async function rewriteMarkup(job: ScriptJob, report: Report): Promise<readonly ProgramSource[]> {
  const own = new Set(job.own);
  const sources = await Promise.all(job.sources.map((it) => rewriteComponent(it, own.has(it.key) ? report : () => {})));
  if (!sources.some(({ key, text }) => own.has(key) && hasAngularMarkup(text))) return sources;
  const { addTemplates } = await import("./angular/add-templates.ts");
  return addTemplates(sources, own, report);
}

async function rewriteComponent(source: ProgramSource, report: Report): Promise<ProgramSource> {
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

function hasAngularMarkup(text: string): boolean {
  return text.includes("@angular/core") && /\b(?:template|templateUrl|host\w*)\s*:|@Host[LB]/.test(text);
}
