import type { BoundFile } from "../../../../schemas/bound.ts";
import type { Diagnostic, FileKey } from "../../../../schemas/estate.ts";

/** Stands for the `jsxImportSource` of a file's tsconfig, so that one program serves files of several projects. */
export const CONFIGURED_JSX = "configured:jsx";

export interface TemplateSource {
  /** As `templateUrl` gives it. */
  readonly url: string;
  readonly key: FileKey;
  readonly text: string;
  readonly hash: string;
}

export interface ScriptSource {
  readonly key: FileKey;
  readonly text: string;
  readonly hash: string;
  /** Each specifier that leads to a file of the estate. Any other is a library's. */
  readonly imports: readonly (readonly [specifier: string, file: FileKey])[];
  readonly templates: readonly TemplateSource[];
}

export interface ScriptJob {
  readonly project: string;
  /** The files to bind. */
  readonly own: readonly FileKey[];
  /** The project's files, and all that they import, at any depth. */
  readonly sources: readonly ScriptSource[];
}

export interface ScriptResult {
  readonly files: readonly BoundFile[];
  readonly diagnostics: readonly Diagnostic[];
}
