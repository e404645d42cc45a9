import { Worker } from "node:worker_threads";
import { entryModule } from "../../sources/own-files.ts";
import type { Disc } from "./pack-circles.ts";
import type { Members } from "./place-members.ts";
import { placeMembers } from "./place-members.ts";

/** Fewer are placed sooner than a thread starts. */
const DOTS_PER_THREAD = 2000;
const WORKER_MODULE = entryModule("stages/layout/worker");

/** A disc depends on its own members alone, so the number of threads changes nothing. */
export async function placeInParallel(communities: readonly Members[], workers: number): Promise<Disc[]> {
  const dots = communities.reduce((sum, { network }) => sum + network.size, 0);
  const threads = Math.min(workers, communities.length, Math.floor(dots / DOTS_PER_THREAD));
  if (threads < 2) return communities.map(placeMembers);
  const shares = await Promise.all(
    Array.from({ length: threads }, async (_, thread) => {
      const share = communities.filter((_members, community) => community % threads === thread);
      // A thread that crashes is started once more.
      return inThread(share).catch(() => inThread(share));
    }),
  );
  return communities.map((_, community) => shares[community % threads]![Math.floor(community / threads)]!);
}

async function inThread(share: readonly Members[]): Promise<Disc[]> {
  return new Promise((resolve, reject) => {
    new Worker(WORKER_MODULE, { execArgv: [], workerData: share })
      .once("message", resolve)
      .once("error", reject)
      .once("exit", () => reject(new Error("A layout thread stopped before it answered.")));
  });
}
