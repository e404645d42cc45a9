// Writes test/formats/1 through the product. Those files stand for what users have on disk, so once a format has been
// released its folder is never written again: a new format gets a new folder.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { fs, glob, os, path } from "zx";
import { saveState } from "../pipeline/ci/state-branch.ts";
import { reserve } from "../pipeline/providers/spending.ts";
import { hashToken } from "../pipeline/state/tokens.ts";
import { buildPackage } from "./build-package.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const BIN = path.join(ROOT, "dist/pipeline/cli/bin.js");
const TARGET = path.join(ROOT, "test/formats/1");
const REPOS = ["web", "api", "database"];
const AUTHOR = [
  "user.name=Author A",
  "user.email=a@example.invalid",
  "commit.gpgSign=false",
  "init.defaultBranch=main",
];

const work = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "throughline-formats-")));
const at = (...names: string[]): string => path.join(work, ...names);

function throughline(...args: string[]): string {
  return execFileSync(process.execPath, [BIN, ...args], { cwd: work, encoding: "utf8", stdio: "pipe" });
}

function git(folder: string, ...args: string[]): void {
  execFileSync("git", [...AUTHOR.flatMap((setting) => ["-c", setting]), ...args], { cwd: at(folder), stdio: "pipe" });
}

function commit(repo: string): void {
  git(repo, "init");
  git(repo, "add", ".");
  git(repo, "commit", "--message=Change");
}

async function useServer(): Promise<void> {
  const client = new Client({ name: "fixture", version: "1" });
  const args = [BIN, "mcp", "--out", "out", "--audit", "--journal"];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: work }));
  await client.callTool({ name: "search", arguments: { text: "order" } });
  await client.callTool({ name: "trace", arguments: { anchor: "NoSuchThing" } });
  await client.close();
}

/** Two nightly runs, between which a procedure is dropped. Returns the second one's snapshot. */
async function writeOutput(): Promise<string> {
  for (const repo of REPOS) {
    fs.copySync(path.join(ROOT, "examples/shop", repo), at(repo));
    commit(repo);
  }
  throughline("init", ...REPOS);
  const first: { snapshot: string } = JSON.parse(throughline("nightly", "--out", "out", "--json"));
  throughline("baseline", "--out", "out");
  throughline("dismiss", "dbo.Order_PurgeCancelled", "--reason", "A scheduled job runs it.", "--out", "out");
  throughline("synonyms", "approve", "purchase", "order", "--out", "out");
  await useServer();
  fs.removeSync(at("database/Procedures/Customer_Update.sql"));
  commit("database");
  fs.writeFileSync(at("nightly.json"), throughline("nightly", "--out", "out", "--json"));
  fs.writeFileSync(at("diff.json"), throughline("diff", first.snapshot, "out", "--out", "out", "--json"));
  return fs.readJsonSync(at("out/latest.json")).digest;
}

async function writeState(): Promise<void> {
  // The file is given the hash of a word, so that no token is committed.
  const { token }: { token: string } = JSON.parse(
    throughline("tokens", "issue", "--developer", "dev-a", "--team", "orders", "--out", "out", "--json"),
  );
  const tokens = at("out/state/tokens/tokens.json");
  fs.writeFileSync(tokens, fs.readFileSync(tokens, "utf8").replace(hashToken(token), hashToken("fixture")));

  const settle = await reserve(at("out/state"), { tokens: 1000 }, "model-a", { input: 500, output: 400 });
  await settle({ input: 400, output: 300 }, "reported");

  git(".", "init", "--bare", "origin.git");
  git("database", "remote", "add", "origin", at("origin.git"));
  await saveState({ checkout: at("database"), branch: "state", folder: at("out/state"), pushFix: "" }, undefined);
  git("origin.git", "bundle", "create", at("state-branch.gitbundle"), "state");
}

function writeOthers(): void {
  fs.writeFileSync(at("plan.json"), throughline("plan", "database", "--shards", "1", "--json", "--out", "sharded"));
  throughline("extract", "database", "--shard", "1/1", "--bundles", ".", "--out", "sharded");
  fs.appendFileSync(at("api/Shop.Api/Services/CatalogService.cs"), "public class Added {}\n");
  execFileSync(process.execPath, [BIN, "docs", "coverage", "--backlog", at("backlog.json")], { cwd: at("api") });
}

try {
  await buildPackage({ force: false });
  const digest = await writeOutput();
  await writeState();
  writeOthers();
  const kept = ["*.{json,bundle,gitbundle}", "out/latest.json", "out/site/data/*.json", "out/state/**"];
  fs.emptyDirSync(TARGET);
  for (const file of await glob([...kept, `out/snapshots/${digest}/**`], { cwd: work })) {
    fs.outputFileSync(path.join(TARGET, file), fs.readFileSync(at(file)));
  }
  const latest = fs.readJsonSync(at("out/latest.json"));
  latest.run.folders = Object.fromEntries(REPOS.map((repo) => [repo, `/estate/${repo}`]));
  fs.writeJsonSync(path.join(TARGET, "out/latest.json"), latest, { spaces: 2 });
} finally {
  fs.removeSync(work);
}
