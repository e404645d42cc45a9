import type { Plan } from "../../schemas/shards.ts";
import { columns } from "../report/columns.ts";
import { counted, joined, number } from "../report/phrases.ts";
import { printable } from "../report/printable.ts";

export function planText({ repos, shards, largestJob }: Plan): string {
  const total = shards.reduce((sum, { cost }) => sum + cost, 0);
  const count = shards.reduce((sum, { jobs }) => sum + jobs, 0);
  const share = (cost: number): string => `${Math.round((100 * cost) / (total || 1))}%`;
  const useful = Math.ceil(total / (largestJob || 1));
  const names = repos.map(({ name, commit }) => (commit ? `${name} at ${commit.slice(0, 12)}` : name));
  return [
    printable(`${counted(count, "job")} of ${joined(names)}, in ${counted(shards.length, "shard")}.`),
    "",
    ...columns([
      ["Shard", "Jobs", "Cost"],
      ...shards.map(({ shard, jobs, cost }) => [`${shard}/${shards.length}`, number(jobs), share(cost)]),
    ]),
    "",
    ...(count > 0 && useful < shards.length
      ? [`One job is ${share(largestJob)} of the cost and cannot be split, so more shards than ${useful} gain nothing.`]
      : []),
    `Run \`throughline extract --shard I/${shards.length}\` for each, and then \`throughline assemble\`.`,
    "",
  ].join("\n");
}
