import { execFile } from "node:child_process";
import { chmodSync, cpSync, existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "yaml";
import { folderOf } from "../support/folders.ts";

export const ROOT = join(import.meta.dirname, "../..");
export const ACTION = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));

/** Stands in for the install: it notes where it ran, and makes the program there from this project's source. */
const NPM = `#!/bin/sh
echo "$1 $PWD" >> "$RUNNER_TEMP/installs"
mkdir -p dist/pipeline/cli && touch dist/.inputs
echo 'import(${JSON.stringify(pathToFileURL(join(ROOT, "pipeline/cli/bin.ts")).href)})' > dist/pipeline/cli/bin.js
`;

/** Runs the steps of action.yml as a fresh runner would. `caches` is the repository's cache service. */
export async function runAction({ workspace, env, token, inputs = {}, caches = [] }) {
  const [temp, actionPath, tools] = [folderOf({ summary: "" }), folderOf(), folderOf({ npm: NPM })];
  chmodSync(join(tools, "npm"), 0o755);
  const context = {
    "github.token": token,
    "github.run_id": caches.length,
    "github.run_attempt": 1,
    "runner.temp": temp,
  };
  const valueOf = (name) => context[name] ?? unsupported(name);
  const expand = (text) => text.replace(/\$\{\{ (.*?) \}\}/g, (_, name) => valueOf(name));
  const expandAll = (values = {}) => Object.fromEntries(Object.entries(values).map(([k, v]) => [k, expand(String(v))]));
  for (const name of Object.keys(inputs)) if (!ACTION.inputs[name]) unsupported(name);
  for (const [name, input] of Object.entries(ACTION.inputs)) {
    context[`inputs.${name}`] = inputs[name] ?? expand(input.default ?? "");
  }
  const runner = {
    ...env,
    PATH: [tools, dirname(process.execPath), process.env.PATH].join(delimiter),
    GITHUB_ACTION_PATH: actionPath,
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
    RUNNER_TEMP: temp,
  };

  let [code, log] = [0, ""];
  for (const step of ACTION.runs.steps) {
    const [, name, wanted] = step.if ? (/^(\S+) == '(.*)'$/.exec(step.if) ?? unsupported(step.if)) : [];
    if (code !== 0 || (name && valueOf(name) !== wanted)) continue;
    if (step.uses) useAction(step.uses.split("@")[0], expandAll(step.with), temp, caches);
    else {
      const options = { cwd: workspace, env: { ...runner, ...expandAll(step.env) } };
      code = await new Promise((resolve) => {
        execFile(
          step.shell,
          ["--noprofile", "--norc", "-eo", "pipefail", "-c", step.run],
          options,
          (error, out, err) => {
            log += out + err;
            resolve(error ? error.code : 0);
          },
        );
      });
    }
  }
  const read = (name) => readFileSync(join(temp, name), "utf8");
  const outputs = Object.fromEntries(Object.entries(ACTION.outputs).map(([name, it]) => [name, expand(it.value)]));
  return { code, log, outputs, actionPath, summary: read("summary"), installs: read("installs") };
}

/** A cache is found by its key's start and by its exact list of paths. */
function useAction(name, inputs, temp, caches) {
  if (name === "actions/setup-node") return;
  const paths = (inputs.path ?? "").trim().split("\n");
  const version = paths.map((path) => relative(temp, path)).join();
  if (name === "actions/cache/save") {
    const folder = folderOf();
    for (const path of paths.filter(existsSync)) cpSync(path, join(folder, relative(temp, path)), { recursive: true });
    caches.push({ key: inputs.key, version, folder });
  } else if (name === "actions/cache/restore") {
    const found = caches.findLast((cache) => cache.version === version && cache.key.startsWith(inputs["restore-keys"]));
    if (found) cpSync(found.folder, temp, { recursive: true });
  } else unsupported(name);
}

function unsupported(what) {
  throw new Error(`This stand-in for a runner does not know ${what}.`);
}
