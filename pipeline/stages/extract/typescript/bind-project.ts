import type { BoundFile } from "../../../../schemas/bound.ts";
import type { Diagnostic, FileKey } from "../../../../schemas/estate.ts";
import { readFile } from "../../../../schemas/packed/packed-file.ts";
import { newReader } from "../../../../schemas/packed/reader.ts";
import { messageOf } from "../../../text/message-of.ts";
import type { FindEarlier, Job, RunJob } from "../job.ts";
import { digestOf, sourceVersion } from "./reuse/source-version.ts";
import { failureOf, type ScriptJob, type ScriptResult, sizeOf } from "./script-job.ts";

interface Bound {
  readonly files: readonly BoundFile[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Binds a project from the cache, as a patch on an earlier result, or whole. */
export async function bindProject(input: ScriptJob, runJob: RunJob, findEarlier?: FindEarlier): Promise<Bound> {
  const { project, sources } = input;
  const own = new Set(input.own);
  const job: Job = {
    extractor: "typescript",
    key: digestOf([project, input.own, sources.map(sourceVersion)]),
    input: () => input,
    characters: sizeOf(sources.filter(({ key }) => own.has(key))),
    series: project,
  };
  try {
    const earlier = findEarlier?.<ScriptResult>(job);
    if (earlier) {
      const { outlines, fragile, scripts } = earlier.result;
      const patch = await runJob<ScriptResult | null>({
        extractor: job.extractor,
        key: digestOf([earlier.key, job.key]),
        input: (): ScriptJob => ({ ...input, earlier: { outlines, fragile, own: scripts.map(({ key }) => key) } }),
      });
      if (patch) return unpack(input.own, [earlier.result, patch]);
    }
    return unpack(input.own, [await runJob<ScriptResult>(job)]);
  } catch (error) {
    const message = `The project ${project} could not be analysed: ${messageOf(error)}`;
    return {
      files: [],
      diagnostics: input.own.map((file) => ({ file, line: null, code: "extractor_failed", message })),
    };
  }
}

/** Each script comes from the last result that has it. */
function unpack(own: readonly FileKey[], results: readonly ScriptResult[]): Bound {
  const byKey = new Map(
    results.flatMap(({ scripts, packed: { bytes, values, types } }) => {
      const reader = newReader(Buffer.from(bytes, "base64"), values, types);
      return scripts.map((script) => [script.key, { script, reader }] as const);
    }),
  );
  const files: BoundFile[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const { script, reader } of own.flatMap((key) => byKey.get(key) ?? [])) {
    diagnostics.push(...script.diagnostics);
    try {
      files.push(...script.offsets.map((offset) => readFile(reader, offset)));
    } catch (error) {
      // This thread has a smaller stack than the one that packed it.
      diagnostics.push(failureOf(script.key, error));
    }
  }
  return { files, diagnostics };
}
