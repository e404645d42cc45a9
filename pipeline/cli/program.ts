import { addAuditCommand } from "./audit-command.ts";
import { addBaselineCommands } from "./baseline-commands.ts";
import { addBuildCommand } from "./build-command.ts";
import { addCiCommands } from "./ci-commands.ts";
import { addDiffCommand } from "./diff-command.ts";
import { addDocsCommands } from "./docs/docs-commands.ts";
import { addExportCommands } from "./export-commands.ts";
import { addInitCommand } from "./init-command.ts";
import { addLearningCommands } from "./learning-commands.ts";
import { addMcpCommand } from "./mcp-command.ts";
import { addNightlyCommand } from "./nightly-command.ts";
import { addPolicyCommand } from "./policy-command.ts";
import { addPullCommand } from "./pull-command.ts";
import { addQueryCommands } from "./query-commands.ts";
import { runCommands } from "./run-commands.ts";
import { addServeCommand } from "./serve-command.ts";
import { addShardCommands } from "./shard-commands.ts";
import { addSiteCommand } from "./site-command.ts";
import { addSynonymsCommands } from "./synonyms-command.ts";
import { addTokensCommands } from "./tokens-command.ts";

export async function runProgram(argv: readonly string[]): Promise<void> {
  await runCommands(argv, (program) => {
    program.commandsGroup("Building:");
    addBuildCommand(program);
    addInitCommand(program);
    addBaselineCommands(program);
    addNightlyCommand(program);
    addShardCommands(program);
    addLearningCommands(program);
    addPullCommand(program);
    program.commandsGroup("Changes:");
    addDiffCommand(program);
    addCiCommands(program);
    program.commandsGroup("Queries:");
    addQueryCommands(program);
    program.commandsGroup("Serving:");
    addServeCommand(program);
    addSiteCommand(program);
    addMcpCommand(program);
    addTokensCommands(program);
    addPolicyCommand(program);
    addAuditCommand(program);
    addSynonymsCommands(program);
    program.commandsGroup("Documents and exports:");
    addDocsCommands(program);
    addExportCommands(program);
  });
}
