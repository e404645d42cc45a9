/** A fault in what the user gave us. It is shown as its cause and fix, without a stack, and exits with code 2. */
export class UserError extends Error {
  readonly fix: string;

  constructor(cause: string, fix: string) {
    super(cause);
    this.name = "UserError";
    this.fix = fix;
  }
}
