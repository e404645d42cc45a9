import type { Plugin } from "../../plugin.ts";
import { react } from "./react.ts";
import { reactRouter } from "./react-router.ts";

export const SCRIPT_SCREENS: readonly Plugin[] = [react, reactRouter];
