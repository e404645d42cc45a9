import type { McpConfig } from "../../schemas/config/mcp.ts";
import type { Tier } from "../../schemas/policy.ts";
import { type QueryName, queryNames } from "../query/registry.ts";
import { diffTool } from "./diff/diff-tool.ts";
import type { Reading } from "./on-latest.ts";
import { plainTool } from "./plain-tool.ts";
import { policyTool } from "./policy/check-policy.ts";
import { queryTool } from "./query-tool.ts";
import type { Offer } from "./served-tool.ts";
import type { Tool } from "./tool.ts";

const always = (): boolean => true;

/** The default list, in its order. Each tool costs every agent some context, so few belong here. */
const DEFAULT_TOOLS = new Map<string, Offer["isListed"]>(
  Object.entries({
    overview: always,
    search: always,
    describe: always,
    trace: always,
    cross_stack_path: always,
    blast_radius: always,
    blast_radius_diff: always,
    reference_set: always,
    caller_recall_audit: always,
    refactor_plan: always,
    findings: always,
    prior_decisions: always,
    find_similar: always,
    log_source: always,
    diff: always,
    sql: always,
  } satisfies Partial<Record<QueryName | "diff", Offer["isListed"]>>),
);

/** Every tool that can be called, and when it is listed. `journalTools` exist only while the journal is on. */
export function offerTools(
  settings: McpConfig,
  reading: Reading,
  docs: readonly Offer[],
  journalTools: readonly Tool[],
): Offer[] {
  const readers = [...queryNames(["sql", "trend"]).map((name) => queryTool(name, reading)), diffTool(reading)];
  const order = [...new Set([...DEFAULT_TOOLS.keys(), ...readers.map(({ name }) => name)])];
  const tiers = new Map<string, Tier>(
    [...readers, ...docs.map(({ tool }) => tool), ...journalTools].map(({ name, tier }) => [name, tier]),
  );
  const policy = plainTool(policyTool(tiers.set("policy_check", "readonly"), settings.policy));
  return [
    ...readers
      .toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name))
      .map((tool) => ({
        tool,
        isListed: settings.allTools ? always : (DEFAULT_TOOLS.get(tool.name) ?? (() => false)),
      })),
    ...docs.map((offer) => (settings.allTools ? { ...offer, isListed: always } : offer)),
    { tool: policy, isListed: () => settings.allTools === true || settings.policy !== undefined },
    ...journalTools.map((tool) => ({ tool: plainTool(tool), isListed: always })),
  ];
}
