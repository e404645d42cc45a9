import type { Plugin } from "./plugin.ts";
import { aspnetControllers } from "./plugins/aspnet-controllers.ts";
import { blazor } from "./plugins/blazor.ts";
import { configuredSinks } from "./plugins/configured-sinks.ts";
import { dapper } from "./plugins/dapper.ts";
import { dotnetHttpClient } from "./plugins/dotnet-http-client.ts";
import { fetchApi } from "./plugins/fetch-api.ts";
import { microsoftDi } from "./plugins/microsoft-di.ts";
import { programs } from "./plugins/programs.ts";
import { react } from "./plugins/react.ts";
import { reactRouter } from "./plugins/react-router.ts";

export const PLUGINS: readonly Plugin[] = [
  aspnetControllers,
  blazor,
  configuredSinks,
  dapper,
  dotnetHttpClient,
  fetchApi,
  microsoftDi,
  programs,
  react,
  reactRouter,
];
