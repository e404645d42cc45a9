import { type Call, type Code, type Effect, type Plugin, stringsOf, text } from "../../../plugin.ts";
import { withHoles } from "./with-holes.ts";

/** A generated request builder hands its address to its base class, and names the verb in each `RequestInformation`. */
export const kiota: Plugin = {
  name: "kiota",
  sinks: (code) => [{ names: ["RequestInformation"], read: (call) => readCreation(call, code) }],
};

function readCreation(call: Call, code: Code): Effect[] {
  const builder = call.holder.owner;
  if (call.target || !builder || !code.derivesFrom(builder, "BaseRequestBuilder")) return [];
  const [own] = stringsOf(call.arg(1));
  const bases = own ? [] : code.calls("constructor").filter(({ holder }) => holder.owner === builder);
  const template = own ?? bases.flatMap((it) => stringsOf(it.arg(1)))[0];
  const method = call.arg(0).flatMap((atom) => (atom.kind === "library" ? text(atom.name) : []));
  return template ? [{ kind: "request", method, url: withHoles(template.replace(/\{\?.*/, "")) }] : [];
}
