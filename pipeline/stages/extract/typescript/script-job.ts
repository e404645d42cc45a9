import type { Diagnostic, FileKey } from "../../../../schemas/estate.ts";
import type { StoredType, Value } from "../../../../schemas/packed/writer.ts";
import { messageOf } from "../../../text/message-of.ts";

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
  /** With this, the job binds only what the edits since then can change, or gives null if that cannot be done. */
  readonly earlier?: EarlierJob;
}

export interface EarlierJob extends Pick<ScriptResult, "outlines" | "fragile"> {
  readonly own: readonly FileKey[];
}

/** What other files can see of a source. */
export interface Outline {
  readonly key: FileKey;
  /** Of its text, its imports and its templates. */
  readonly version: string;
  /** The same, without its templates and the bodies that give no type to anything. */
  readonly surface: string;
  /** It declares what others see without importing it. */
  readonly isGlobal: boolean;
  readonly usesAngular: boolean;
  /** Of its declarations, of the functions nested in them, and others by which a member access can reach one. */
  readonly names: Readonly<Record<"declared" | "nested" | "aliases", readonly string[]>>;
}

/** What one script gave: itself, and the pages that hold its templates. */
export interface BoundScript {
  readonly key: FileKey;
  /** Where each of those files starts in the packed bytes. */
  readonly offsets: readonly number[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface ScriptResult {
  readonly scripts: readonly BoundScript[];
  /** The bytes are in base64. */
  readonly packed: { readonly bytes: string; readonly values: readonly Value[]; readonly types: readonly StoredType[] };
  /** One for each source. */
  readonly outlines: readonly Outline[];
  /** Where the checker met a cycle or a limit. What it then says depends on what it was asked before. */
  readonly fragile: readonly FileKey[];
}

export function failureOf(file: FileKey, error: unknown): Diagnostic {
  return {
    file,
    line: null,
    code: "extractor_failed",
    message: `This file could not be analysed: ${messageOf(error)}`,
  };
}

export function sizeOf(sources: readonly ScriptSource[]): number {
  return sources.reduce((sum, { text }) => sum + text.length, 0);
}
