import type { Plugin } from "../../plugin.ts";

export const SCRIPT_SERVERS: readonly Plugin[] = [];
