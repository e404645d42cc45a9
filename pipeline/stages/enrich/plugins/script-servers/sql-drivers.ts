import {
  asText,
  type Call,
  type Effect,
  isOpenValue,
  libraryOf,
  type Plugin,
  templateText,
  type Value,
} from "../../plugin.ts";
import { isStatement, sqlEffects, untagged } from "./sql-effects.ts";
import { isLibraryMethod, usesLibrary } from "./uses-library.ts";

const PG = /^(pg(-pool|-native)?|@vercel\/postgres|@neondatabase\/serverless)$/;
const MSSQL = /^mssql(\/\w+)?$/;

export const pg: Plugin = {
  name: "pg",
  sinks(code) {
    if (!usesLibrary(code, PG, "Pool", "Client")) return [];
    const read = (call: Call): Effect[] => {
      const text = untagged(call.arg(0).flatMap((atom) => (atom.kind === "object" ? atom.get("text") : [atom])));
      return onDriver(call, PG, text, sqlEffects(text));
    };
    return [{ at: code.calls("query").filter(isLibraryMethod), read }];
  },
};

export const mssql: Plugin = {
  name: "mssql",
  sinks(code) {
    if (!usesLibrary(code, MSSQL, "ConnectionPool", "connect")) return [];
    const read = (call: Call): Effect[] => {
      const text = call.arg(0);
      // A prepared statement's `execute` takes values, not a name.
      if (text.length === 0 || text.some(({ kind }) => kind === "object")) return [];
      return onDriver(call, MSSQL, text, call.name === "execute" ? [{ kind: "sql", text }] : sqlEffects(text));
    };
    const calls = code.calls("query", "batch", "execute", "prepare");
    return [{ at: calls.filter((call) => isLibraryMethod(call) || MSSQL.test(call.library ?? "")), read }];
  },
};

/** A connection often arrives through a callback or a promise. Then the project's driver and the call's own words decide. */
function onDriver(call: Call, driver: RegExp, text: Value, effects: Effect[]): Effect[] {
  const libraries = [...libraryOf(call.receiver()), call.library ?? "global"].filter((it) => it !== "global");
  if (libraries.some((it) => driver.test(it))) return effects;
  const isPossible =
    libraries.every((it) => it === "express") && call.holder.file.project.packages.some((it) => driver.test(it));
  if (!isPossible) return [];
  if (isRequestChain(call) || asText(text).some(({ template }) => isStatement(templateText(template)))) return effects;
  return isOpenValue(call.receiver()) || isOpenValue(text) ? [{ kind: "unknown", open: true }] : [];
}

/** `pool.request().input(...).execute(...)`, in one expression or through a local. */
function isRequestChain(call: Call): boolean {
  return call
    .receiver()
    .some((it) =>
      /^(request|input|output)$/.test(
        it.kind === "unknown" ? it.label : it.kind === "library" && it.call ? it.name : "",
      ),
    );
}
