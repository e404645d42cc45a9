// A lock or a draft is named after the process that made it, so that another can tell whether it was left behind.
import { randomUUID } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { hostname, uptime } from "node:os";
import { basename } from "node:path";
import { errorCode } from "../sources/error-code.ts";
import { sha256 } from "../sources/sha256.ts";

const HOST = sha256(hostname()).slice(0, 8);
const UNKNOWN = "0";
const MARK = /^(\d+)\.(\w+)\.(\w+)/;
/** Where the owner's start is unknown, this tells this process from an earlier one with its number. */
const SELF = randomUUID().slice(0, 8);
let made = 0;

/** Unique, and fit to start a file's name. */
export function ownerMark(): string {
  return `${process.pid}.${HOST}.${startOf(process.pid) ?? UNKNOWN}.${SELF}-${made++}`;
}

/** Whether the file's owner may still be at work. One that cannot be seen counts until it has been silent that long. */
export function hasOwner(path: string, silentMinutes: number): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  const [, pid, host, start] = MARK.exec(basename(path)) ?? [];
  if (!stats || !pid) return false;
  const silence = Date.now() - stats.mtimeMs;
  const isHeard = silence <= silentMinutes * 60_000;
  if (host !== HOST) return isHeard;
  // A restarted container gives its processes the same numbers again.
  if (Number(pid) === process.pid) return basename(path).includes(SELF);
  if (!isRunning(Number(pid))) return false;
  const started = startOf(Number(pid));
  if (started !== undefined && start !== UNKNOWN) return started === start;
  return isHeard && silence < uptime() * 1000;
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // Where nothing reaps orphans, as in many containers, a killed process keeps its number.
    return statusOf(pid)?.[0] !== "Z";
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** Numbers are used again, but not with the same boot and time of start. Only Linux tells them without a program. */
function startOf(pid: number): string | undefined {
  const ticks = statusOf(pid)?.[19];
  return Number(ticks) > 0
    ? sha256(`${readIfThere("/proc/sys/kernel/random/boot_id")} ${ticks}`).slice(0, 8)
    : undefined;
}

/** The fields of `stat` in proc(5) that follow the program's name, which may hold spaces. */
function statusOf(pid: number): string[] | undefined {
  const line = process.platform === "linux" ? readIfThere(`/proc/${pid}/stat`) : undefined;
  return line?.slice(line.lastIndexOf(")") + 2).split(" ");
}

function readIfThere(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return undefined;
  }
}
