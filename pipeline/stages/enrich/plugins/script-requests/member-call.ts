import {
  asText,
  type Call,
  type Code,
  type Effect,
  evaluate,
  isOpenValue,
  stringsOf,
  templateText,
  text,
  type Value,
} from "../../plugin.ts";
import { isScript } from "./mentions.ts";

interface MemberCall {
  readonly receiver: Value;
  readonly member: Value;
}

/** `client.get(...)`, `client[verb](...)`, or a library's `get` that was imported by itself. */
export function memberCall(call: Call, members: readonly string[]): MemberCall | undefined {
  const { expr, env, name, library } = call;
  if (expr.kind !== "call" || !isScript(call.holder.file)) return undefined;
  if (expr.callee.kind === "index") {
    const member = evaluate(expr.callee.key, env);
    const isKnown = stringsOf(member).every((it) => members.includes(it));
    return isKnown ? { receiver: evaluate(expr.callee.on, env), member } : undefined;
  }
  if (!members.includes(name) || call.target?.body) return undefined;
  if (library !== undefined) return { receiver: [{ kind: "library", name: "*", library }], member: text(name) };
  return { receiver: call.receiver(), member: text(name) };
}

/** The names under which an object that is itself a function can be called: `api(config)`. */
export function storedCallees(code: Code): string[] {
  const stored = code.symbols.all.filter(
    ({ kind, file, body }) => isScript(file) && !body && (kind === "variable" || kind === "field"),
  );
  return ["", "default", "*", ...stored.map(({ name }) => name)];
}

/** An untyped parameter that is given a path may be a client, which only the callers know. */
export function askCallers(receiver: Value, call: Call): Effect[] {
  const untyped = receiver.filter((it) => it.kind === "unknown" && !it.type?.library && !it.type?.symbol);
  if (!isOpenValue(untyped)) return [];
  const isPath = asText(call.arg(0)).some(({ template }) => templateText(template).includes("/"));
  return isPath && !call.arg(1).some(({ kind }) => kind === "lambda") ? [{ kind: "unknown", open: true }] : [];
}
