import type { Plugin } from "../../plugin.ts";
import { aspnetControllers } from "./aspnet-controllers.ts";
import { blazor } from "./blazor.ts";
import { dotnetHttpClient } from "./dotnet-http-client.ts";

export const DOTNET_WEB: readonly Plugin[] = [aspnetControllers, blazor, dotnetHttpClient];
