import type { Plugin } from "../../plugin.ts";
import { angularHttp } from "./angular-http.ts";
import { axios } from "./axios.ts";
import { fetchApi } from "./fetch-api.ts";
import { generatedClients } from "./generated-clients.ts";
import { jquery } from "./jquery.ts";
import { ky } from "./ky.ts";
import { ofetch } from "./ofetch.ts";
import { openapiFetch } from "./openapi-fetch.ts";
import { ngrx } from "./stores/ngrx.ts";
import { pinia } from "./stores/pinia.ts";
import { redux } from "./stores/redux.ts";
import { rtkQuery } from "./stores/rtk-query.ts";
import { vuex } from "./stores/vuex.ts";
import { superagent } from "./superagent.ts";
import { swr } from "./swr.ts";

export const SCRIPT_REQUESTS: readonly Plugin[] = [
  fetchApi,
  axios,
  superagent,
  ky,
  ofetch,
  swr,
  jquery,
  angularHttp,
  openapiFetch,
  generatedClients,
  redux,
  rtkQuery,
  ngrx,
  vuex,
  pinia,
];
