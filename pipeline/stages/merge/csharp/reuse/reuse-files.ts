import { stillHold } from "../assumptions.ts";
import { bindFile, type Binding } from "../bind-file.ts";
import type { DeclaredFile } from "../declare-symbols.ts";
import { digestFacts } from "./digest-declarations.ts";
import { openEntry, startEntry } from "./stored-project.ts";

/** Below this share, binding the edited files each time costs less than storing their project again. */
const STALE_SHARE = 0.1;

/** Binds those files of one project that `entry` does not answer for, and gives a new entry where one is due. */
export function reuseFiles(
  files: readonly DeclaredFile[],
  entry: Uint8Array | undefined,
): { readonly bindings: readonly Binding[]; readonly entry?: Uint8Array } {
  const stored = entry && openEntry(entry);
  const plans = files.map((file) => {
    const facts = digestFacts(file.source);
    const old = stored?.get(file.source.file);
    return {
      file,
      facts,
      old: old?.facts === facts && stillHold(old.assumed, file.scope.view.table) ? old : undefined,
    };
  });
  const next = plans.filter(({ old }) => !old).length > files.length * STALE_SHARE ? startEntry() : undefined;
  const bindings = plans.map(({ file, facts, old }): Binding => {
    const bound = old && unlessTooDeep(old.read);
    const binding = old && bound ? { bound, assumed: old.assumed, isTooDeep: false } : bindFile(file);
    if (next && !binding.isTooDeep) unlessTooDeep(() => next.add(binding.bound, { facts, assumed: binding.assumed }));
    return binding;
  });
  return { bindings, entry: next?.finish() };
}

/** A body that was bound may still be too deep to pack or unpack. Such a file is bound each time. */
function unlessTooDeep<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
