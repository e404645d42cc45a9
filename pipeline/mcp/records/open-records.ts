import type { McpConfig } from "../../../schemas/config/mcp.ts";
import type { Call, Observer } from "../call.ts";
import type { Tool } from "../tool.ts";
import { journalTools } from "./journal-tools.ts";
import { openAudit } from "./open-audit.ts";
import { openJournal } from "./open-journal.ts";
import { readOtlp } from "./read-otlp.ts";

/** A client can send any text as a tool's name. */
const LONGEST_NAME = 64;

/** The audit, the journal and spans, as far as each is set up. No file is touched before the first record. */
export async function openRecords(
  settings: McpConfig,
  findState: () => Promise<string>,
  env: NodeJS.ProcessEnv,
): Promise<{ observer: Observer; tools: Tool[] }> {
  const journal = settings.journal ? openJournal(findState, settings.journalText === true) : undefined;
  const tools = journal ? journalTools(journal) : [];
  const writes = (call: Call): boolean => tools.some(({ name }) => name === call.tool);
  const otlp = readOtlp(env);

  const observers: Observer[] = [];
  // Writes are allowed because they are audited, so the journal brings that much of the audit with it.
  if (settings.audit || journal) {
    observers.push(openAudit(findState, (call) => settings.audit || call.tier === "write" || writes(call)));
  }
  if (journal) {
    observers.push({ ended: async (call) => (writes(call) ? undefined : journal.ended(call)), close: journal.close });
  }
  if (otlp) observers.push(await (await import("./open-spans.ts")).openSpans(otlp));

  const observer: Observer = {
    async ended(call) {
      const tool = call.tool.length > LONGEST_NAME ? `${call.tool.slice(0, LONGEST_NAME - 3)}...` : call.tool;
      await Promise.allSettled(observers.map(({ ended }) => ended({ ...call, tool })));
    },
    async close() {
      await Promise.allSettled(observers.map(({ close }) => close()));
    },
  };
  return { observer, tools };
}
