import type { Plugin } from "../../../plugin.ts";
import { actionsOf } from "./actions.ts";
import { endpointsOf } from "./endpoints-of.ts";

export const aspnetControllers: Plugin = {
  name: "aspnet_controllers",
  *declare(code) {
    for (const action of actionsOf(code)) {
      const { type, method: symbol } = action;
      const holder = symbol.owner === type ? symbol : type;
      const endpoints = endpointsOf(action, code);
      for (const { method, path } of endpoints ?? []) {
        yield { kind: "route", method, path, handlers: [{ symbol, self: type }], holder, at: holder };
      }
      if (endpoints) continue;
      const gap = { kind: "route", name: symbol.qualifiedName, reason: "route_not_fixed" } as const;
      yield { kind: "gap", gap, holder, at: holder };
      yield { kind: "root", symbol, reason: "framework" };
    }
  },
};
