import type { Plugin } from "../../plugin.ts";
import { angularHttp } from "./angular-http.ts";
import { axios } from "./axios.ts";
import { fetchApi } from "./fetch-api.ts";
import { generatedClients } from "./generated-clients.ts";
import { jquery } from "./jquery.ts";
import { ky } from "./ky.ts";
import { ofetch } from "./ofetch.ts";
import { openapiFetch } from "./openapi-fetch.ts";
import { superagent } from "./superagent.ts";

export const SCRIPT_REQUESTS: readonly Plugin[] = [
  fetchApi,
  axios,
  superagent,
  ky,
  ofetch,
  jquery,
  angularHttp,
  openapiFetch,
  generatedClients,
];
