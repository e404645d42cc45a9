import { closeSync, openSync } from "node:fs";
import type { BundledJob, Plan } from "../../schemas/shards.ts";
import type { RunRequest } from "../run.ts";
import { messageOf } from "../text/message-of.ts";
import { readAt, readBundle } from "./bundle-file.ts";
import { checkBundles, type FoundBundle } from "./check-bundles.ts";
import { originOf } from "./origin.ts";
import { pinnedTo, requireFit } from "./read-plan.ts";
import { idOf } from "./split-jobs.ts";

interface Entry extends BundledJob {
  readonly descriptor: number;
  readonly position: number;
}

/** Gives `work` a request whose jobs the bundles answer. The files stay open, so what is used is what was checked. */
export async function withBundles<Result>(
  request: RunRequest,
  { files, plan }: { readonly files: readonly string[]; readonly plan?: Plan },
  work: (request: RunRequest) => Promise<Result>,
): Promise<Result> {
  const descriptors: number[] = [];
  const entries = new Map<string, Entry>();

  const open = (file: string): FoundBundle => {
    try {
      const descriptor = openSync(file, "r");
      descriptors.push(descriptor);
      const content = readBundle(descriptor);
      if (content.kind !== "whole") return { file, ...content };
      let position = content.start;
      for (const job of content.header.jobs) {
        entries.set(job.id, { ...job, descriptor, position });
        position += job.bytes;
      }
      return { file, ...content };
    } catch (error) {
      return { file, kind: "corrupt", why: `it cannot be read (${messageOf(error)})` };
    }
  };

  const bundles: RunRequest["bundles"] = {
    check(estate) {
      const here = originOf(estate, request.config);
      requireFit(plan, here);
      checkBundles(files.map(open), here, plan?.shards.length);
    },
    outcomeOf(job) {
      const entry = entries.get(idOf(job));
      if (!entry) return undefined;
      const bytes = readAt(entry.descriptor, entry.position, entry.bytes);
      return entry.outcome === "done"
        ? { kind: "done", json: bytes }
        : { kind: entry.outcome, message: bytes.toString() };
    },
  };

  try {
    return await work({ ...pinnedTo(plan, request), bundles });
  } finally {
    for (const descriptor of descriptors) closeSync(descriptor);
  }
}
