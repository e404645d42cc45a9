import type { Plugin } from "../../plugin.ts";
import { express } from "./express.ts";
import { hono } from "./hono.ts";
import { prisma } from "./prisma.ts";

export const SCRIPT_SERVERS: readonly Plugin[] = [express, hono, prisma];
