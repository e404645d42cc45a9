import type { Plugin } from "../../plugin.ts";
import { mountedRoutes } from "./mounted-routes.ts";
import { VERBS } from "./route-facts.ts";
import type { RouterLibrary } from "./routers-in.ts";

const HONO: RouterLibrary = {
  packages: /^(hono(\/(tiny|quick|factory))?|(jsr:)?@hono\/(hono|zod-openapi)|npm:hono)$/,
  makers: ["Hono", "OpenAPIHono", "createApp"],
  types: ["Hono", "OpenAPIHono"],
  mounts: ["route"],
  narrows: "basePath",
  chains: [...VERBS, "on", "openapi", "use", "onError", "notFound"],
};

export const hono: Plugin = { name: "hono", declare: (code) => mountedRoutes(HONO, code) };
