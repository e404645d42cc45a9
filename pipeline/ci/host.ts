export type Environment = Readonly<Record<string, string | undefined>>;

/** A comment that the token's own account wrote. `url` is where to send its new text. */
export interface OwnComment {
  readonly url: string;
  readonly body: string;
}

export interface Comments {
  /** Oldest first. */
  readonly listOwn: () => Promise<OwnComment[]>;
  readonly create: (body: string) => Promise<void>;
  readonly update: (comment: OwnComment, body: string) => Promise<void>;
}

export interface PullRequest {
  /** The name of the branch that it would be merged into. */
  readonly baseBranch: string;
  /** Its newest commit, where the host may have checked out something without it. */
  readonly headCommit?: string;
  readonly comments: (token: string) => Comments;
}

/** What differs between CI services. */
export interface Host {
  /** Absent in a job that is not for a pull request. */
  readonly pullRequest: PullRequest | undefined;
  /** How a job gets its whole history here. */
  readonly historyFix: string;
  /** How a job gets the right to comment here. */
  readonly commentFix: string;
  /** How a job gets the right to push here. */
  readonly pushFix: string;
  /** Shows a Markdown file on the job's page, where the service has a place for it. */
  readonly summarise: (file: string) => void;
  /** Takes one line of our own words: the service reads commands from the log. */
  readonly warn: (line: string) => void;
}
