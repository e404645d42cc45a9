import type { Plugin } from "../../plugin.ts";
import { express } from "./express.ts";
import { fastify } from "./fastify.ts";
import { nextHandlers, svelteKitHandlers } from "./file-routes.ts";
import { hono } from "./hono.ts";
import { nestControllers } from "./nest-controllers.ts";
import { nestMessages } from "./nest-messages.ts";
import { nestProviders } from "./nest-providers.ts";
import { prisma } from "./prisma.ts";
import { mssql, pg } from "./sql-drivers.ts";
import { typeorm } from "./typeorm.ts";

export const SCRIPT_SERVERS: readonly Plugin[] = [
  express,
  fastify,
  hono,
  nestControllers,
  nestProviders,
  nestMessages,
  nextHandlers,
  svelteKitHandlers,
  prisma,
  typeorm,
  pg,
  mssql,
];
