import type { Plugin } from "../../plugin.ts";
import { angular } from "./angular.ts";
import { angularRouter } from "./angular-router.ts";
import { nextPages } from "./next-pages.ts";
import { react } from "./react.ts";
import { reactRouter } from "./react-router.ts";
import { singleFileComponents } from "./single-file-components.ts";
import { sveltekit } from "./sveltekit.ts";
import { vueRouter } from "./vue-router.ts";

export const SCRIPT_SCREENS: readonly Plugin[] = [
  angular,
  angularRouter,
  react,
  reactRouter,
  nextPages,
  singleFileComponents,
  vueRouter,
  sveltekit,
];
