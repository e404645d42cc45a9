export const VERIFY_FORMAT = 1;

export interface Damage {
  /** From the output folder, with forward slashes. */
  readonly path: string;
  readonly fault: string;
}

export interface VerifiedSnapshot {
  readonly snapshot: string;
  readonly published: boolean;
  readonly whole: boolean;
  /** How many files match their hashes, the manifest among them. */
  readonly files: number;
  /** Left out by the site that it was pulled from, which is no damage. */
  readonly withheld: readonly string[];
}

/** What `verify --json` prints. */
export interface Verification {
  readonly format: typeof VERIFY_FORMAT;
  readonly whole: boolean;
  readonly snapshots: readonly VerifiedSnapshot[];
  readonly damaged: readonly Damage[];
}
