/** The two versions of a repository. An undefined commit stands for the files on disk. */
export interface Pair {
  readonly name: string;
  readonly folder: string;
  readonly url?: string;
  readonly base: string | undefined;
  readonly head: string | undefined;
}

/** Without a pair, the repository could not be had. */
export interface Outcome {
  readonly name: string;
  readonly pair?: Pair;
  readonly notes: readonly string[];
}

export function short(commit: string): string {
  return commit.slice(0, 10);
}
