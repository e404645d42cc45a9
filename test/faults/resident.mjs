// Runs the compiled program once for each message, so that the builds which only check a recovery start quickly.
import { randomUUID } from "node:crypto";

const bin = new URL("../../dist/pipeline/cli/bin.js", import.meta.url).href;

async function run({ cwd, args }) {
  const said = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) process[name].write = (text) => ((said[name] += text), true);
  process.stdout.removeAllListeners("error");
  process.chdir(cwd);
  process.argv = [process.execPath, bin, ...args];
  process.exitCode = 0;
  await import(`${bin}?run=${randomUUID()}`);
  process.send({ status: process.exitCode, ...said });
}

process.on("message", (message) => void run(message));
