import type { Plugin } from "../../plugin.ts";
import { configuredRoots } from "./configured-roots.ts";
import { dotnetMarkup } from "./dotnet-markup.ts";
import { libraries } from "./libraries.ts";
import { namedScripts } from "./named-scripts.ts";
import { scannedTypes } from "./scanned-types.ts";
import { toolFiles } from "./tool-files.ts";
import { unboundNames } from "./unbound-names.ts";
import { untypedReceivers } from "./untyped-receivers.ts";

/** What keeps code alive besides calls. A symbol keeps the first reason that it is given. */
export const ROOTS: readonly Plugin[] = [
  configuredRoots,
  toolFiles,
  namedScripts,
  dotnetMarkup,
  scannedTypes,
  unboundNames,
  untypedReceivers,
  libraries,
];
