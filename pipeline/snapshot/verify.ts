import type { z } from "zod";
import { SNAPSHOT_FORMAT } from "../../schemas/manifest.ts";
import { UserError } from "../../schemas/user-error.ts";

const REBUILD = "Run `throughline build` again, or copy the snapshot afresh.";

/** The fault lies in the snapshot, and not in the question. */
export class SnapshotError extends UserError {}

export function damaged(path: string, fault: string, digest?: string): UserError {
  const which = digest === undefined ? "" : ` (snapshot ${digest.slice(0, 12)})`;
  return new SnapshotError(`The snapshot is damaged: ${path} ${fault}${which}.`, REBUILD);
}

export function retired(digest: string): UserError {
  return new SnapshotError(
    `Newer builds removed snapshot ${digest.slice(0, 12)} while it was being read.`,
    "Ask again, and the newest one answers.",
  );
}

/** For an intact snapshot that another version wrote. */
export function lacking(part: string): UserError {
  return new SnapshotError(
    `The snapshot has no ${part}: another version of throughline built it.`,
    "Run `throughline build` again.",
  );
}

export function notPublished(table: string): UserError {
  return new SnapshotError(
    `The snapshot was pulled from a site, which leaves out the table \`${table}\`.`,
    "Pull from the output folder instead, or run `throughline build`.",
  );
}

/** Null on a page served over plain HTTP, where browsers withhold their hash functions. */
export async function sha256(bytes: Uint8Array): Promise<string | null> {
  if (!("subtle" in crypto)) return null;
  const { buffer, byteOffset, length } = bytes;
  const unshared = buffer instanceof ArrayBuffer ? new Uint8Array(buffer, byteOffset, length) : new Uint8Array(bytes);
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", unshared));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function parseVersioned<Value extends object>(
  path: string,
  bytes: Uint8Array,
  schema: z.ZodType<Value>,
  digest?: string,
): Value {
  const value = readVersioned(bytes, schema);
  if (typeof value === "string") throw damaged(path, value, digest);
  return value;
}

/** The content, or what is wrong with it. Another format may have any shape, so it is refused first. */
export function readVersioned<Value extends object>(bytes: Uint8Array, schema: z.ZodType<Value>): Value | string {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return "is not JSON";
  }
  const format = typeof json === "object" && json !== null && "format" in json ? json.format : undefined;
  if (typeof format === "number" && format !== SNAPSHOT_FORMAT) {
    throw new SnapshotError(
      `The snapshot has format ${format}, and this throughline reads format ${SNAPSHOT_FORMAT}.`,
      format > SNAPSHOT_FORMAT ? "Upgrade throughline." : "Run `throughline build` again.",
    );
  }
  const parsed = schema.safeParse(json);
  return parsed.data ?? `has no valid \`${parsed.error?.issues[0]?.path.join(".") || "content"}\``;
}
