import { hash } from "node:crypto";
import type { ScriptSource } from "../script-job.ts";

const versions = new WeakMap<ScriptSource, string>();

export function digestOf(value: unknown): string {
  return hash("sha256", JSON.stringify(value)).slice(0, 32);
}

/** Changes with a source's text, with where its imports lead, and with its templates. */
export function sourceVersion(source: ScriptSource): string {
  const { key, imports, templates } = source;
  const version =
    versions.get(source) ?? digestOf([key, source.hash, imports, templates.map((it) => [it.url, it.key, it.hash])]);
  versions.set(source, version);
  return version;
}
