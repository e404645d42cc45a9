import type { Plugin } from "./plugin.ts";
import { configuredSinks } from "./plugins/configured-sinks.ts";
import { DOTNET_SERVICES } from "./plugins/dotnet-services/dotnet-services.ts";
import { DOTNET_WEB } from "./plugins/dotnet-web/dotnet-web.ts";
import { programs } from "./plugins/programs.ts";
import { ROOTS } from "./plugins/roots/roots.ts";
import { SCRIPT_REQUESTS } from "./plugins/script-requests/script-requests.ts";
import { SCRIPT_SCREENS } from "./plugins/script-screens/script-screens.ts";
import { SCRIPT_SERVERS } from "./plugins/script-servers/script-servers.ts";

export const PLUGINS: readonly Plugin[] = [
  ...DOTNET_SERVICES,
  ...DOTNET_WEB,
  ...SCRIPT_REQUESTS,
  ...SCRIPT_SCREENS,
  ...SCRIPT_SERVERS,
  configuredSinks,
  programs,
  ...ROOTS,
];
