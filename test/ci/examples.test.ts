import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { actionlint, needActionlint } from "../support/actionlint.ts";
import { ACTION, ROOT } from "./run-action.ts";

function examplesOf(service) {
  const folder = join(ROOT, "examples/ci", service);
  return readdirSync(folder)
    .toSorted()
    .map((name) => [name, readFileSync(join(folder, name), "utf8")]);
}

/** actionlint knows the inputs and outputs of an action in the same repository, so ours is put there. */
function lint(workflows) {
  const files = workflows.map(([name, text]) => [
    `.github/workflows/${name}`,
    text.replaceAll("uses: OWNER/throughline@main", "uses: ./throughline"),
  ]);
  return actionlint({ ...Object.fromEntries(files), "throughline/action.yml": stringify(ACTION) });
}

describe("actionlint", () => {
  it("accepts the example workflows, and would not with an input that the Action lacks", ({ skip }) => {
    needActionlint(skip);
    const examples = examplesOf("github");
    expect(lint(examples)).toEqual({ status: 0, output: "" });
    const misspelt = lint(examples.map(([name, text]) => [name, text.replace("git-token:", "got-token:")]));
    expect(misspelt.output.match(/input "got-token" is not defined/g)).toHaveLength(2);
  });

  // It does not read a composite action's steps, so they go into a workflow with the same inputs.
  it("accepts the Action's steps", ({ skip }) => {
    needActionlint(skip);
    const inputs = Object.fromEntries(Object.keys(ACTION.inputs).map((name) => [name, { type: "string" }]));
    const jobs = { action: { "runs-on": "ubuntu-latest", steps: ACTION.runs.steps } };
    expect(lint([["steps.yml", stringify({ on: { workflow_call: { inputs } }, jobs })]])).toEqual({
      status: 0,
      output: "",
    });
  });
});

it("puts no expression into a script of the Action", () => {
  const scripts = ACTION.runs.steps.flatMap((step) => step.run ?? []);
  expect(scripts.map((script) => script.includes("${{"))).toEqual([false, false]);
});

it("has GitLab and Azure examples that are YAML, with scripts that bash can read", () => {
  const scripts = [
    ...examplesOf("gitlab").flatMap(([, text]) =>
      Object.values(parse(text)).flatMap((job) => job.before_script ?? job.script ?? []),
    ),
    ...examplesOf("azure").flatMap(([, text]) => parse(text).steps.flatMap((step) => step.bash ?? [])),
  ];
  const commands = scripts.flatMap((script) => script.match(/ ci (diff|nightly) /)?.[1] ?? []);
  expect(commands).toEqual(["diff", "nightly", "nightly", "diff"]);
  for (const input of scripts) expect(spawnSync("bash", ["-n"], { input }).status, input).toBe(0);
});
