import type { Plugin } from "../../plugin.ts";
import { mountedRoutes } from "./mounted-routes.ts";
import { VERBS } from "./route-facts.ts";
import type { RouterLibrary } from "./routers-in.ts";

const EXPRESS: RouterLibrary = {
  packages: /^express(-promise-router|-serve-static-core)?$/,
  makers: ["default", "*", "express", "Router"],
  types: ["Express", "Application", "Router", "IRouter"],
  mounts: ["use"],
  narrows: "route",
  chains: [...VERBS, "set", "enable", "disable", "param", "engine"],
};

export const express: Plugin = { name: "express", declare: (code) => mountedRoutes(EXPRESS, code) };
