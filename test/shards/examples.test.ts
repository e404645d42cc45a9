import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, readFileSync, statSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Job } from "kubernetes-models/batch/v1/Job";
import { PersistentVolumeClaim } from "kubernetes-models/v1/PersistentVolumeClaim";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { actionlint, needActionlint } from "../support/actionlint.ts";
import { BIN } from "../support/compiled.ts";
import { commit, folderOf, git } from "../support/folders.ts";
import { SMALL_STACK } from "../support/small-stack.ts";

const EXAMPLES = fileURLToPath(new URL("../../examples/shards", import.meta.url));
const WORKFLOW = readFileSync(join(EXAMPLES, "github/throughline-shards.yml"), "utf8");
const manifest = (name) => parse(readFileSync(join(EXAMPLES, "kubernetes", `${name}.yaml`), "utf8"));

/** The environment, with a shell script on the path. */
function withProgram(name, script) {
  const folder = folderOf({ [name]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(folder, name), 0o755);
  return { ...process.env, PATH: folder + delimiter + process.env.PATH };
}

const installed = () => withProgram("throughline", `exec "${process.execPath}" "${BIN}" "$@"`);

function succeed([program, ...args], options) {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: "utf8", ...options });
  expect(status, stderr).toBe(0);
  return stdout;
}

/** A repository to be listed by URL, whose branch can move on after the plan. */
function remoteDatabase() {
  const folder = folderOf();
  const planned = commit(folder, {
    "schema.sql": SMALL_STACK["db/schema.sql"],
    "a.sql": "CREATE TABLE dbo.A (Id int)",
  });
  const move = () => commit(folder, { "late.sql": "CREATE TABLE dbo.Late (Id int)" });
  return { repo: { name: "db", url: pathToFileURL(folder).href }, planned, move };
}

function published(out) {
  const { digest } = JSON.parse(readFileSync(join(out, "latest.json"), "utf8"));
  const { repos, stages } = JSON.parse(readFileSync(join(out, "snapshots", digest, "manifest.json"), "utf8"));
  const troubled = stages.filter(({ status }) => status !== "ok");
  return { repos, troubled, site: existsSync(join(out, "site/index.html")) };
}

describe("the GitHub Actions matrix", () => {
  it("passes actionlint, which would see a wrong input or output", ({ skip }) => {
    needActionlint(skip);
    const lint = (text) => actionlint({ ".github/workflows/shards.yml": text });
    expect(lint(WORKFLOW)).toEqual({ status: 0, output: "" });
    const { output } = lint(
      WORKFLOW.replace("pattern:", "patern:").replace("needs.plan.outputs.shards", "needs.plan.outputs.n"),
    );
    expect(output).toMatch(/property "n" is not defined[^]*input "patern" is not defined/);
  });

  it("publishes the planned commits, with each job on a machine of its own", () => {
    const database = remoteDatabase();
    const origin = folderOf();
    const sha = commit(origin, {
      "throughline.json": JSON.stringify({ repos: [{ name: "api", folder: "." }, database.repo] }),
      "cart.sql": "CREATE TABLE dbo.Cart (Id int)",
    });
    const { env: shared, jobs } = parse(WORKFLOW.replace("SHARDS: 4", "SHARDS: 2"));
    const [artifacts, base] = [new Map(), installed()];

    const runJob = ({ steps }, shard?) => {
      const [cwd, temp] = [folderOf(), folderOf({ output: "" })];
      const context = { "runner.temp": temp, "github.sha": sha, "matrix.shard": shard };
      const filled = (values = {}) =>
        JSON.parse(JSON.stringify(values).replace(/\$\{\{ (\S+) \}\}/g, (_, name) => context[name] ?? ""));
      for (const step of steps) {
        const { ref, name, pattern, path } = filled(step.with);
        const action = step.uses?.split("@")[0];
        if (action === "actions/checkout") {
          git(cwd, "clone", origin, ".");
          git(cwd, "checkout", ref);
        } else if (action === "actions/upload-artifact") {
          artifacts.set(name, path);
        } else if (action === "actions/download-artifact") {
          for (const [artifact, from] of artifacts) {
            if (pattern ? !artifact.startsWith(pattern.replace(/\*$/, "")) : artifact !== name) continue;
            const into = join(path, pattern ? artifact : "", statSync(from).isFile() ? basename(from) : "");
            cpSync(from, into, { recursive: true });
          }
        } else if (step.run && step.name !== "Install throughline") {
          const env = {
            ...base,
            ...shared,
            ...filled(step.env),
            RUNNER_TEMP: temp,
            GITHUB_OUTPUT: join(temp, "output"),
          };
          succeed(["bash", "-eo", "pipefail", "-c", step.run], { cwd, env });
        }
      }
      return readFileSync(join(temp, "output"), "utf8");
    };

    const shards = JSON.parse(runJob(jobs.plan).replace("shards=", ""));
    expect(shards).toEqual([1, 2]);
    database.move();
    commit(origin, { "late.sql": "CREATE TABLE dbo.Later (Id int)" });
    for (const shard of shards) runJob(jobs.extract, shard);
    runJob(jobs.assemble);

    const repos = [
      { name: "api", commit: sha },
      { name: "db", commit: database.planned },
    ];
    expect(published(join(artifacts.get("site"), ".."))).toEqual({ repos, troubled: [], site: true });
  });
});

describe("the Kubernetes Indexed Job", () => {
  // The schema lets unknown fields pass, so each is shown to be known: a value of no JSON type must be refused there.
  function unknownFields(validate, value, path = []) {
    if (typeof value !== "object") return [];
    return Object.entries(value).flatMap(([key, own]) => {
      value[key] = Symbol();
      const refused = validate() !== undefined;
      value[key] = own;
      return refused ? unknownFields(validate, own, [...path, key]) : [...path, key].join(".");
    });
  }

  function faultsOf(Model, document) {
    const validate = () => {
      try {
        return void new Model(document).validate();
      } catch (error) {
        return error.message;
      }
    };
    return validate() ?? unknownFields(validate, document);
  }

  it("fits Kubernetes' schema, which would see a wrong value or field", () => {
    expect(["plan", "extract", "assemble"].map((name) => faultsOf(Job, manifest(name)))).toEqual([[], [], []]);
    expect(faultsOf(PersistentVolumeClaim, manifest("volume"))).toEqual([]);
    const changed = (spec) => ({ ...manifest("extract"), spec: { ...manifest("extract").spec, ...spec } });
    expect(faultsOf(Job, changed({ completions: "four" }))).toContain("completions must be integer");
    expect(faultsOf(Job, changed({ paralelism: 4 }))).toEqual(["spec.paralelism"]);
  });

  it("publishes the planned commits, with a process for each pod", () => {
    const database = remoteDatabase();
    const config = folderOf({ "throughline.json": JSON.stringify({ repos: [database.repo] }) });
    const shared = folderOf({ "bundles/shard-1-of-9.bundle": "From an earlier run." });
    const base = installed();

    const runJob = ({ spec }) => {
      const [{ command, volumeMounts }] = spec.template.spec.containers;
      for (let index = 0; index < (spec.completions ?? 1); index++) {
        const volumes = { config, shared, scratch: folderOf() };
        const mounts = new Map(volumeMounts.map(({ name, mountPath }) => [mountPath, volumes[name]]));
        const mounted = command.map((word) => word.replace(/(?<= )\/\w+/g, (path) => mounts.get(path)));
        const env = { ...base, ...(spec.completionMode === "Indexed" && { JOB_COMPLETION_INDEX: String(index) }) };
        succeed(mounted, { cwd: folderOf(), env });
      }
    };

    runJob(manifest("plan"));
    database.move();
    runJob(manifest("extract"));
    runJob(manifest("assemble"));
    const repos = [{ name: "db", commit: database.planned }];
    expect(published(join(shared, "output"))).toEqual({ repos, troubled: [], site: true });
  });

  it("starts each job after the one before, and stops at one that failed", () => {
    const env = withProgram(
      "kubectl",
      `case "$1 $2" in
        "create --filename") basename "$3" ;;
        "get job") if [ "$3" = "$FAILING" ]; then echo FailureTarget Failed; else echo SuccessCriteriaMet Complete; fi ;;
      esac`,
    );
    const started = (FAILING) => {
      const script = [join(EXAMPLES, "kubernetes/run.sh"), "throughline.json"];
      const { status, stdout } = spawnSync("sh", script, { env: { ...env, FAILING }, encoding: "utf8" });
      return [status, stdout];
    };
    expect(started("")).toEqual([0, "plan.yaml\nextract.yaml\nassemble.yaml\n"]);
    expect(started("throughline-extract")).toEqual([1, "plan.yaml\nextract.yaml\n"]);
  });
});
