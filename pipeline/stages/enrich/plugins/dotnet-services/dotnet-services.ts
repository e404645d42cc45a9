import type { Plugin } from "../../plugin.ts";
import { adoNet } from "./ado-net.ts";
import { dapper } from "./dapper.ts";
import { entityFramework } from "./entity-framework/entity-framework.ts";
import { mediatr } from "./messages/mediatr.ts";
import { microsoftDi } from "./microsoft-di.ts";

export const DOTNET_SERVICES: readonly Plugin[] = [adoNet, dapper, entityFramework, mediatr, microsoftDi];
