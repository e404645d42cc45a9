import type { Result, Row } from "./bench.ts";

export function formatResult({ scenario, estate, rows, notes = [] }: Result): string {
  const width = Math.max(...rows.map(({ name }) => name.length));
  const lines = [...rows.flatMap((row) => linesOf(row, width)), ...notes];
  return `\n${scenario}: ${estate}\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

function linesOf({ name, seconds, peakBytes, stages, runs, ratio }: Row, width: number): string[] {
  const times = runs.map((run) => run.seconds);
  const cells = [
    name.padEnd(width),
    `${seconds.toFixed(2)} s`.padStart(9),
    `(${Math.min(...times).toFixed(2)} to ${Math.max(...times).toFixed(2)})`.padEnd(16),
    (peakBytes === null ? "" : `${Math.round(peakBytes / 1e6)} MB`).padStart(8),
  ];
  if (ratio) {
    const memory = ratio.memory === null ? "" : ` and ${ratio.memory.toFixed(2)} of the memory`;
    cells.push(`${ratio.time.toFixed(2)} of the time${memory} of: ${ratio.to}`);
  }
  const byStage = Object.entries(stages).map(([stage, time]) => `${stage} ${time.toFixed(1)}`);
  return [cells.join("  "), ...(byStage.length > 0 ? [`  ${byStage.join(", ")}`] : [])];
}
