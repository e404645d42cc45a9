#!/usr/bin/env node
import { runProgram } from "./program.ts";

// `throughline ... | head` closes the pipe early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

await runProgram(process.argv);
