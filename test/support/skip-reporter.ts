import type { Reporter } from "vitest/node";

/** Says which tests were skipped and why. With THROUGHLINE_NO_SKIP=1, any skip fails the run. */
export const skipReporter: Reporter = {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests("skipped")]);
    if (skipped.length === 0) return;
    const lines = skipped.map((test) => {
      const result = test.result();
      const note = result.state === "skipped" ? result.note : undefined;
      return `  ${test.module.relativeModuleId} > ${test.fullName}${note ? `: ${note}` : ""}\n`;
    });
    process.stderr.write(`Skipped:\n${lines.join("")}`);
    if (process.env.THROUGHLINE_NO_SKIP !== "1") return;
    process.stderr.write("THROUGHLINE_NO_SKIP=1 allows no skipped test.\n");
    process.exitCode = 1;
  },
};
