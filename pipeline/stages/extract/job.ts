/** Each has a module `<name>/worker-entry.ts` that exports `run(input)`, called in a worker thread. */
export type ExtractorName = "csharp" | "razor" | "sql" | "typescript";

export interface Job {
  readonly extractor: ExtractorName;
  /** Covers everything that the result depends on, other than the extractor's own code. */
  readonly key: string;
  /** Called only when the cache has no result. Input and result are plain JSON data. */
  readonly input: () => unknown;
  /** For a whole project, the length of its own source. */
  readonly characters?: number;
  /** Names the jobs that do the same work for other versions of the source. */
  readonly series?: string;
}

/** Rejects when the extractor throws, which its caller turns into a diagnostic. */
export type RunJob = <Result>(job: Job) => Promise<Result>;

/** For a job whose own result is not at hand: the last one of its series that is. */
export type FindEarlier = <Result>(job: Job) => { readonly key: string; readonly result: Result } | undefined;
