import type { Estate, SourceFile } from "../../../../../schemas/estate.ts";

const MIN_CHARACTERS = 1_000_000;
/** Each half holds the whole program in memory. */
const MAX_CHARACTERS = 8_000_000;
const MIN_SHARE = 2 / 3;

/**
 * The files that each job binds. A project that is most of its estate would leave other threads idle, so it is halved.
 * Elsewhere that would only add work, since both halves parse all of it. Neighbours stay together, as they share types.
 */
export function splitProject(estate: Estate, files: readonly SourceFile[]): (readonly SourceFile[])[] {
  const size = sizeOf(files);
  if (size < MIN_CHARACTERS || size > MAX_CHARACTERS) return [files];
  if (size < MIN_SHARE * (size + sizeOf(otherCode(estate, files)))) return [files];
  let before = 0;
  const middle = files.findIndex(({ text }) => (before += text.length) > size / 2);
  return middle > 0 ? [files.slice(0, middle), files.slice(middle)] : [files];
}

function otherCode(estate: Estate, files: readonly SourceFile[]): SourceFile[] {
  const own = new Set(files);
  return estate.files.filter(
    (file) => !own.has(file) && /^(?:csharp|typescript|javascript|vue|svelte)$/.test(file.language ?? ""),
  );
}

export function sizeOf(files: readonly SourceFile[]): number {
  return files.reduce((sum, { text }) => sum + text.length, 0);
}
