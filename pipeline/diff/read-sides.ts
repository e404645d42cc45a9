import type { Estate } from "../../schemas/estate.ts";
import { UserError } from "../../schemas/user-error.ts";
import { expectScripts } from "../reuse/expect-scripts.ts";
import { commitTree } from "../sources/commit-tree.ts";
import { estateOfCheckouts, type EstateRequest, openCheckout, requireSource } from "../sources/read-estate.ts";
import { holdFiles } from "./hold-files.ts";
import type { SideImports } from "./imports-of-sides.ts";
import type { Pair } from "./pair.ts";

/** The head is read first, so that git is asked only for the base's files that differ from it. */
export async function readSides(
  pairs: readonly Pair[],
  imports: SideImports,
  request: EstateRequest,
): Promise<Record<"base" | "head", Estate>> {
  const opened = await Promise.all(
    pairs.map(async (pair) => {
      const checkout = await openCheckout(pair, pair.head);
      const { tree, held } = holdFiles(checkout.tree);
      return { pair, held, checkout: pair.base === pair.head ? checkout : { ...checkout, tree } };
    }),
  );
  const after = opened.map(({ checkout }) => checkout);
  const onListed = expectScripts(request.cacheFolder);
  const head = estateOfCheckouts(after, { ...request, onListed }, { imports: imports.head });
  const before = await Promise.all(
    opened.map(async ({ pair: { folder, base: commit, head: tip }, held, checkout }) =>
      commit === undefined || commit === tip
        ? checkout
        : { ...checkout, commit, ...(await commitTree(folder, commit, held)) },
    ),
  );
  const base = estateOfCheckouts(before, request, { imports: imports.base });

  // One side alone may be empty, as before the first source file.
  const files = [...base.files, ...head.files];
  if (imports.notes.length > 0 && head.imports.length === 0 && files.every(({ language }) => language === null)) {
    throw new UserError(
      `Nothing is left to compare. ${imports.notes.join(" ")}`,
      "Build each side with its own imports, and run `throughline diff OLD NEW`.",
    );
  }
  requireSource({ ...head, files });
  return { base, head };
}
