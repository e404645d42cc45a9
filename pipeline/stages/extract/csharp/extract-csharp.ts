import type { CSharpFacts, CSharpFile, FileFacts } from "../../../../schemas/csharp-facts.ts";
import type { Diagnostic, Estate, SourceFile } from "../../../../schemas/estate.ts";
import type { Job, RunJob } from "../job.ts";
import { placeComponents } from "../razor/place-components.ts";
import { readViewNamespaces } from "../razor/read-view-namespaces.ts";
import { hasConditionals } from "./blank-inactive.ts";
import { dropModelSnapshot } from "./drop-model-snapshot.ts";
import { LIBRARY } from "./library/library.ts";
import { hashText } from "./measure.ts";
import { type Compilation, readProjects } from "./read-projects.ts";
import { MAX_DEPTH } from "./syntax/parser.ts";
import type { CSharpInput } from "./worker-entry.ts";

export async function extractCSharp(estate: Estate, runJob: RunJob): Promise<CSharpFacts> {
  const { compilations, owners, diagnostics } = readProjects(estate);
  const projects = compilations.map((it) => it.project);
  if (owners.size === 0)
    return { projects, files: [], library: { name: "", usings: [], namespaces: [], types: [] }, diagnostics };

  const problems: Diagnostic[][] = [];
  const [library, ...read] = await Promise.all([
    runJob<FileFacts>({ extractor: "csharp", key: hashText(LIBRARY), input: () => ({ text: LIBRARY, defines: [] }) }),
    ...[...owners].map(async ([source, [owner, ...others]], index) => {
      if (!owner) return [];
      try {
        const job = jobFor(source, owner);
        const facts = await runJob<FileFacts>(job);
        problems[index] = problemsOf(source, facts);
        const linkedInto = others.map((it) => it.project.key);
        const key = source.language === "razor" ? undefined : job.key;
        const file: CSharpFile = { file: source.key, project: owner.project.key, linkedInto, key, facts };
        return [{ file, source, owner }];
      } catch (error) {
        const message = `The file could not be read: ${error instanceof Error ? error.message : String(error)}`;
        problems[index] = [{ file: source.key, line: null, code: "extractor_failed", message }];
        return [];
      }
    }),
  ]);
  return {
    projects,
    files: placeComponents(read.flat(), readViewNamespaces(estate.files)),
    library: library.root,
    diagnostics: [...diagnostics, ...problems.flat()],
  };
}

function jobFor(file: SourceFile, owner: Compilation): Job {
  if (file.language === "razor") return { extractor: "razor", key: file.hash, input: () => ({ text: file.text }) };
  const text = dropModelSnapshot(file.path, file.text);
  const defines = hasConditionals(text) ? owner.defines : [];
  const key = [file.hash, text === file.text ? "whole" : "outline", ...defines].join(" ");
  return { extractor: "csharp", key, input: (): CSharpInput => ({ text, defines }) };
}

function problemsOf({ key: file }: SourceFile, { errors, tooDeep }: FileFacts): Diagnostic[] {
  const rest = "the rest of the file was read.";
  const problems = errors.map((line) => ({
    file,
    line,
    code: "syntax_error",
    message: `This does not parse; ${rest}`,
  }));
  if (tooDeep === undefined) return problems;
  const message = `This is nested or chained more than ${MAX_DEPTH} deep; ${rest}`;
  return [...problems, { file, line: tooDeep, code: "too_deep", message }];
}
