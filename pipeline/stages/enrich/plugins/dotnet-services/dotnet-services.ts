import type { Plugin } from "../../plugin.ts";
import { dapper } from "./dapper.ts";
import { microsoftDi } from "./microsoft-di.ts";

export const DOTNET_SERVICES: readonly Plugin[] = [dapper, microsoftDi];
