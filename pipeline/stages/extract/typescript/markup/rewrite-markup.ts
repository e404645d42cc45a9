import type { Diagnostic } from "../../../../../schemas/estate.ts";
import type { ProgramSource } from "../program/create-program.ts";
import type { ScriptJob } from "../script-job.ts";

/** The job's sources with their markup as script. Each framework's parser is loaded only when it is needed. */
export async function rewriteMarkup(
  job: ScriptJob,
  report: (diagnostic: Diagnostic) => void,
): Promise<readonly ProgramSource[]> {
  const own = new Set(job.own);
  const sources = job.sources;
  if (!sources.some(({ key, text }) => own.has(key) && hasAngularMarkup(text))) return sources;
  const { addTemplates } = await import("./angular/add-templates.ts");
  return addTemplates(sources, own, report);
}

function hasAngularMarkup(text: string): boolean {
  return text.includes("@angular/core") && /\b(?:template|templateUrl|host\w*)\s*:|@Host[LB]/.test(text);
}
