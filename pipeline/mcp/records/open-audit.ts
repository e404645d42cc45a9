import { join } from "node:path";
import { AUDIT_FOLDER, AUDIT_FORMAT, type AuditRecord } from "../../../schemas/audit.ts";
import { appendRecords } from "../../state/append-records.ts";
import type { Call, Observer } from "../call.ts";
import { digestOf } from "./digest-of.ts";

export function openAudit(findState: () => Promise<string>, isAudited: (call: Call) => boolean): Observer {
  const file = appendRecords<AuditRecord>(async () => join(await findState(), AUDIT_FOLDER));
  return {
    async ended(call) {
      if (!isAudited(call)) return;
      await file.append({
        format: AUDIT_FORMAT,
        at: new Date(call.at).toISOString(),
        developer: call.caller.developer,
        team: call.caller.team,
        tool: call.tool,
        tier: call.tier,
        ok: call.error === null,
        error: call.error,
        argsDigest: digestOf(call.args ?? {}),
        transport: call.transport,
        snapshot: call.snapshot,
        milliseconds: Math.round(call.milliseconds),
      });
    },
    async close() {
      await file.settled();
    },
  };
}
