import type { Plugin } from "../../plugin.ts";
import { dotnetHttpClient } from "./requests/dotnet-http-client.ts";
import { kiota } from "./requests/kiota.ts";
import { refit } from "./requests/refit.ts";
import { restSharp } from "./requests/rest-sharp.ts";
import { aspnetControllers } from "./routes/aspnet-controllers.ts";
import { fastEndpoints } from "./routes/fast-endpoints.ts";
import { grpc } from "./routes/grpc.ts";
import { minimalApis } from "./routes/minimal-apis.ts";
import { signalr } from "./routes/signalr.ts";
import { blazor } from "./screens/blazor.ts";
import { mvcViews } from "./screens/mvc-views.ts";
import { razorForms } from "./screens/razor-forms.ts";
import { razorPages } from "./screens/razor-pages.ts";
import { razorViews } from "./screens/razor-views.ts";

export const DOTNET_WEB: readonly Plugin[] = [
  aspnetControllers,
  minimalApis,
  fastEndpoints,
  signalr,
  grpc,
  blazor,
  razorPages,
  mvcViews,
  razorViews,
  razorForms,
  dotnetHttpClient,
  refit,
  restSharp,
  kiota,
];
