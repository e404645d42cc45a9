import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { skipReporter } from "./test/support/skip-reporter.ts";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Loading the compilers costs seconds, and no test changes a module.
    isolate: false,
    // Tests often wait for a child or a disk, so one more than the cores keeps a small CI machine busy.
    maxWorkers: availableParallelism() + 1,
    globalSetup: "test/support/scratch-root.ts",
    reporters: ["default", skipReporter],
    // Tests start git, compilers and a browser. The limits catch a hang, and measure nothing.
    testTimeout: 120_000,
    hookTimeout: 240_000,
  },
});
