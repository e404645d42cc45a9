import type { Plugin } from "../../plugin.ts";
import { dotnetHttpClient } from "./requests/dotnet-http-client.ts";
import { aspnetControllers } from "./routes/aspnet-controllers.ts";
import { fastEndpoints } from "./routes/fast-endpoints.ts";
import { grpc } from "./routes/grpc.ts";
import { minimalApis } from "./routes/minimal-apis.ts";
import { signalr } from "./routes/signalr.ts";
import { blazor } from "./screens/blazor.ts";

export const DOTNET_WEB: readonly Plugin[] = [
  aspnetControllers,
  minimalApis,
  fastEndpoints,
  signalr,
  grpc,
  blazor,
  dotnetHttpClient,
];
