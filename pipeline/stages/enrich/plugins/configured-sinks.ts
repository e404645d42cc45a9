import type { Config } from "../../../../schemas/config.ts";
import { type Call, type Effect, type Plugin, text, typeNamesOf } from "../plugin.ts";

type Setting = NonNullable<Config["sinks"]>[number];

/** The configuration's `sinks`: calls into a library, or code of the estate, that no plugin knows. */
export const configuredSinks: Plugin = {
  name: "configuration",
  sinks: ({ config }) =>
    (config.sinks ?? []).map((setting) => ({
      names: setting.call.split(".").slice(-1),
      read: (call) => read(call, setting),
    })),
};

function read(call: Call, { call: written, kind, argument = 0, method = "GET" }: Setting): Effect[] {
  const owner = written.split(".").at(-2);
  if (owner !== undefined && !ownersOf(call).includes(owner)) return [];
  if (kind === "sql") return [{ kind, text: call.arg(argument) }];
  return [{ kind, url: call.arg(argument), method: typeof method === "number" ? call.arg(method) : text(method) }];
}

/** What can be written before the dot: the receiver's type, or its own name. */
function ownersOf(call: Call): (string | undefined)[] {
  const receiver = call.expr.kind === "call" && call.expr.callee.kind === "name" ? call.expr.callee.on : undefined;
  return [...typeNamesOf(call), call.target?.owner?.name, receiver && "name" in receiver ? receiver.name : undefined];
}
