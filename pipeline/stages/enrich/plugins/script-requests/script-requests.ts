import type { Plugin } from "../../plugin.ts";
import { fetchApi } from "./fetch-api.ts";

export const SCRIPT_REQUESTS: readonly Plugin[] = [fetchApi];
