import { Command } from "commander";
import { expect, onTestFinished, test, vi } from "vitest";
import { runProgram } from "../../pipeline/cli/program.ts";

function everyCommand(command: Command): Command[] {
  return [command, ...command.commands.flatMap(everyCommand)];
}

test("the help of every flag and argument starts in lower case, and is no sentence", async () => {
  const parse = vi.spyOn(Command.prototype, "parseAsync").mockReturnThis();
  onTestFinished(() => parse.mockRestore());
  await runProgram([]);
  const texts = everyCommand(parse.mock.contexts[0] as Command)
    .flatMap(({ options, registeredArguments }) => [...options, ...registeredArguments])
    .map(({ description }) => description);
  expect(texts).toContain("only findings of this status; by default, open ones");
  expect(texts.filter((text) => /^$|^[A-Z](?![A-Z])|\.$|\. [A-Z]/.test(text))).toEqual([]);
});
