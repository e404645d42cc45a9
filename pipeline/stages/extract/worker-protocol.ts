export interface WorkerData {
  /** The URL of a module whose `prepare()` the thread calls before its first request. */
  readonly prepare?: string;
}

export interface WorkerRequest {
  /** The URL of a module that exports `run(input)`. */
  readonly module: string;
  readonly input: unknown;
}

export type Outcome =
  /** The result as UTF-8 JSON, which crosses threads without a copy and is what the cache stores. */
  | { readonly kind: "done"; readonly json: Uint8Array }
  /** `threw` blames the input, `crashed` took the thread down, and `unloadable` blames the installation. */
  | { readonly kind: "threw" | "crashed" | "unloadable"; readonly message: string };
