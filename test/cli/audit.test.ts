import { Command } from "commander";
import { expect, onTestFinished, test, vi } from "vitest";
import { addAuditCommand } from "../../pipeline/cli/audit-command.ts";
import { folderOf } from "../support/folders.ts";

const line = (day: number, fields = {}) =>
  `${JSON.stringify({
    format: 1,
    at: `2020-03-0${day}T12:00:00.000Z`,
    developer: "dev-a",
    team: "red",
    tool: "search",
    tier: "readonly",
    ok: true,
    error: null,
    argsDigest: String(day).repeat(16),
    transport: "http",
    snapshot: null,
    milliseconds: 1,
    ...fields,
  })}\n`;

const FILES = {
  "state/audit/a.jsonl": [
    line(2, { developer: "dev-b" }),
    line(4, { tool: "sql", ok: false, error: "denied" }),
    line(5, { tool: "x\n\u001b[2J\u202e", tier: "high_risk", ok: false, error: "unknown_tool" }),
    '{"format":1,"at',
  ].join(""),
  "state/audit/b.jsonl": line(1) + line(3, { team: "blue", tool: "feedback", tier: "write" }),
};

async function audit(out: string, ...flags: string[]) {
  let printed = "";
  const stdout = vi.spyOn(process.stdout, "write").mockImplementation((text) => Boolean((printed += String(text))));
  const program = new Command().exitOverride().configureOutput({ writeErr: () => undefined });
  addAuditCommand(program);
  const before = new Map(process.stdout.eventNames().map((name) => [name, process.stdout.listeners(name)]));
  try {
    await program.parseAsync(["audit", "--out", out, ...flags], { from: "user" });
  } finally {
    stdout.mockRestore();
    // A stream that is piped to and left open keeps the pipe's listeners.
    for (const name of process.stdout.eventNames()) {
      const added = process.stdout.listeners(name).filter((listener) => !before.get(name)?.includes(listener));
      for (const listener of added) process.stdout.off(name, listener as () => void);
    }
  }
  return printed;
}

test("each filter keeps its records, from every server's file in the order of time", async () => {
  const out = folderOf(FILES);
  const now = vi.spyOn(Date, "now").mockReturnValue(Date.parse("2020-03-06T00:00Z"));
  onTestFinished(() => now.mockRestore());
  const expected = {
    "--limit 0": "12345",
    "--limit 2": "45",
    "--developer dev-b": "2",
    "--team blue": "3",
    "--tool search": "12",
    "--tier write": "3",
    "--outcome ok": "123",
    "--outcome error": "45",
    "--outcome denied": "4",
    "--since 2020-03-02T12:00 --until 2020-03-04T13:00:00+01:00": "23",
    "--since 2020-03-03 --team red": "45",
    "--until 2d": "123",
  };
  const found: Record<string, string> = {};
  for (const flags of Object.keys(expected)) {
    const { records } = JSON.parse(await audit(out, "--json", ...flags.split(" ")));
    found[flags] = records.map(({ argsDigest }) => argsDigest[0]).join("");
  }
  expect(found).toEqual(expected);
  for (const time of ["yesterday", "2020-02-30", "3"]) {
    await expect(audit(out, "--since", time)).rejects.toThrow("Give a date");
  }
  await expect(audit(out, "--outcome", "failed")).rejects.toThrow("Allowed choices are ok, error, no_snapshot");
});

test("it says what it left out, and a tool's name cannot steer the terminal", async () => {
  const out = folderOf(FILES);
  expect((await audit(out, "--limit", "1")).split("\n").map((row) => row.split(/ {2,}/).join(" | "))).toEqual([
    "time | developer | team | tool | tier | outcome | arguments",
    String.raw`2020-03-05T12:00:00.000Z | dev-a | red | x\u000a\u001b[2J\u202e | high_risk | unknown_tool | 5555555555555555`,
    "5 calls; these are the newest 1, and --limit 0 lists all.",
    "Skipped 1 damaged line.",
    "",
  ]);
  const json = await audit(out, "--limit", "1", "--json");
  expect(json).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(json)).toMatchObject({ total: 5, damaged: 1 });
});
