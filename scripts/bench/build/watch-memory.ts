import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

/** `ps` is a process of its own, and asking it as often would slow what is measured. */
const SAMPLE_MILLISECONDS = process.platform === "linux" ? 25 : 200;

/** Samples the resident memory of a process and its descendants together. The result stops, and gives the peak in bytes. */
export function watchMemory(root: number): () => number | null {
  if (process.platform === "win32") return () => null;
  const sample = process.platform === "linux" ? procSampler(root) : (): number => sampleByPs(root);
  let peak = sample();
  const timer = setInterval(() => (peak = Math.max(peak, sample())), SAMPLE_MILLISECONDS);
  return () => {
    clearInterval(timer);
    return peak * 1024;
  };
}

function procSampler(root: number): () => number {
  const seen = new Set<number>();
  const parents = new Map([[root, process.pid]]);
  return () => {
    for (const id of readdirSync("/proc").map(Number)) {
      if (Number.isNaN(id) || seen.has(id)) continue;
      seen.add(id);
      const parent = field(readProc(id, "status"), "PPid");
      if (parents.has(parent)) parents.set(id, parent);
    }
    let [sum, highWater] = [0, 0];
    for (const [id, parent] of parents) {
      const command = readProc(id, "cmdline");
      // Between fork and exec a child shows its parent's memory as its own.
      if (command === "" || command === readProc(parent, "cmdline")) continue;
      const status = readProc(id, "status");
      sum += field(status, "VmRSS");
      // The kernel's own record catches a spike between two samples.
      highWater = Math.max(highWater, field(status, "VmHWM"));
    }
    return Math.max(sum, highWater);
  };
}

function readProc(id: number, file: string): string {
  try {
    return readFileSync(`/proc/${id}/${file}`, "latin1");
  } catch {
    return "";
  }
}

function field(status: string, name: string): number {
  return Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(status)?.[1] ?? 0);
}

function sampleByPs(root: number): number {
  const { stdout } = spawnSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" });
  const rows = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const tree = new Set([root]);
  for (const member of tree) for (const [id = 0, parent] of rows) if (parent === member) tree.add(id);
  return rows.reduce((sum, [id = 0, , kilobytes = 0]) => sum + (tree.has(id) ? kilobytes : 0), 0);
}
