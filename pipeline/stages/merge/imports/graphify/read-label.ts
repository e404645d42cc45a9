import type { GraphifyNode } from "../../../../../schemas/graphify-facts.ts";
import { maskSecrets } from "../../../../sources/mask-secrets.ts";

/** A label is `name()` for a function and `.name()` for a method. */
export function nameOf({ label, id }: GraphifyNode): string {
  return maskSecrets(label.replace(/^\./, "").replace(/\([^()]*\)$/, "") || id);
}

/** A file's label is its name, with as much of its path as tells it from others. */
export function isFileNode({ label, path }: GraphifyNode): boolean {
  return (
    label !== "" && `/${path.replaceAll("\\", "/")}`.endsWith(`/${label.replaceAll("\\", "/").replace(/^\//, "")}`)
  );
}
