import { Command, CommanderError } from "commander";
import { UserError } from "../../schemas/user-error.ts";
import { readVersion } from "../sources/read-version.ts";

const FAILED = 2;

/** Runs the program with the commands that `add` gives it, and turns a failure into a message and an exit code. */
export async function runCommands(argv: readonly string[], add: (program: Command) => void): Promise<void> {
  // Commands inherit these settings, so they come first.
  const program = new Command("throughline")
    .description("Follow a screen to its route, code, procedure and table, across repositories.")
    .version(readVersion())
    .showHelpAfterError("Add --help to see the options and an example.")
    .exitOverride()
    .addHelpText("after", '\nExample:\n  throughline build web api database\n  throughline trace "POST /api/orders"');
  add(program);
  try {
    await program.parseAsync(withHelpAsFlag(argv));
  } catch (error) {
    // Commander has already printed its own message, or the help that was asked for.
    if (error instanceof CommanderError && error.exitCode === 0) return;
    if (!(error instanceof CommanderError)) process.stderr.write(`error: ${explain(error)}\n`);
    process.exitCode = FAILED;
  }
}

/** Commander's own `help` reads one name, so `help docs list` would explain `docs`. */
function withHelpAsFlag(argv: readonly string[]): readonly string[] {
  return argv[2] === "help" && argv.length > 4 ? [...argv.slice(0, 2), ...argv.slice(3), "--help"] : argv;
}

function explain(error: unknown): string {
  if (error instanceof UserError) return `${error.message}\n${error.fix}`;
  if (!(error instanceof Error)) return String(error);
  if ("syscall" in error || error.message.startsWith("IO Error")) {
    return `${error.message}\nCheck the permissions and the free space there, and run the command again.`;
  }
  return `${error.stack ?? error.message}\nThis is a fault in throughline. Please report it with the lines above.`;
}
