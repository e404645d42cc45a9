import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Tests start git, compilers and a browser. The limits catch a hang, and measure nothing.
    testTimeout: 120_000,
    hookTimeout: 240_000,
  },
});
