import { Command } from "commander";
import { expect, test } from "vitest";
import { addCiCommands } from "../../pipeline/cli/ci-commands.ts";

test("a repeated --fail-on adds gates, as it does for diff", () => {
  const program = new Command();
  addCiCommands(program);
  const diff = program.commands[0].commands.find((command) => command.name() === "diff")!;
  diff.parseOptions(["--fail-on=contracts", "--fail-on=", "--fail-on=errors,incomplete"]);
  expect(diff.opts().failOn).toBe("contracts,errors,incomplete");
});
