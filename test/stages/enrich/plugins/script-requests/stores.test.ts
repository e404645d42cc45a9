import { expect, it } from "vitest";
import { graphOf } from "../../../../support/estate.ts";
import { gapsOf, reachedFrom } from "../../../../support/graph-text.ts";
import { stackWith } from "../../../../support/servers.ts";

const API = stackWith("GET /pets", "GET /owners", "GET /vets");

// In each, `showPets` and `showOwners` start one action each, and a third action that nothing starts is the decoy.
const STORES = {
  "Redux thunks": `
    import { configureStore, createAsyncThunk, createSlice } from "@reduxjs/toolkit";
    const pets = createAsyncThunk("pets", async () => fetch("/pets"));
    const vets = createAsyncThunk("vets", async () => fetch("/vets"));
    const owners = () => async (dispatch) => { dispatch(slice.actions.clear()); await fetch("/owners"); };
    const slice = createSlice({
      name: "all",
      reducers: { clear() {} },
      extraReducers: (builder) => { builder.addCase(pets.fulfilled, () => {}).addCase(vets.fulfilled, () => {}); },
    });
    const store = configureStore({ reducer: slice.reducer });
    export const showPets = () => store.dispatch(pets());
    export const showOwners = (dispatch) => dispatch(owners());`,
  "Redux sagas": `
    import { createSlice } from "@reduxjs/toolkit";
    import { put, takeEvery, takeLatest } from "redux-saga/effects";
    const slice = createSlice({ name: "all", reducers: { owners() {}, vets() {} } });
    const { owners, vets } = slice.actions;
    const OPEN = "open";
    const open = () => ({ type: OPEN });
    function* opened() { yield put({ type: "pets" }); }
    function* loadPets() { yield fetch("/pets"); }
    function* loadOwners() { yield fetch("/owners"); }
    function* loadVets() { yield fetch("/vets"); }
    export function* root() {
      yield takeEvery(OPEN, opened);
      yield takeEvery(["pets"], loadPets);
      yield takeLatest(owners.type, loadOwners);
      yield takeLatest(vets, loadVets);
    }
    export const showPets = (dispatch) => dispatch(open());
    export const showOwners = (props) => props.dispatch(owners());`,
  "Redux listeners": `
    import { createAction, createListenerMiddleware } from "@reduxjs/toolkit";
    const pets = createAction("pets");
    const listeners = createListenerMiddleware();
    function onPets() { fetch("/pets"); }
    function onOwners() { fetch("/owners"); }
    function onVets() { fetch("/vets"); }
    listeners.startListening({ actionCreator: pets, effect: onPets });
    listeners.startListening({ type: "owners", effect: onOwners });
    listeners.startListening({ type: "vets", effect: onVets });
    export const showPets = (dispatch) => dispatch(pets());
    export const showOwners = (dispatch) => dispatch({ type: "owners" });`,
  "RTK Query": `
    import { createApi, fetchBaseQuery } from "@reduxjs/toolkit/query/react";
    const base = createApi({ baseQuery: fetchBaseQuery({ baseUrl: "/" }), endpoints: (build) => ({
      owners: build.query({ query: () => ({ url: "owners" }) }),
    }) });
    const api = base.injectEndpoints({ endpoints: (build) => ({
      pets: build.query({ query: (page) => "pets?page=" + page }),
      vets: build.query({ query: () => "vets" }),
    }) });
    export const { usePetsQuery, useVetsQuery } = api;
    export const showPets = () => usePetsQuery(1);
    export const showOwners = (dispatch) => dispatch(base.endpoints.owners.initiate());`,
  NgRx: `
    import { inject } from "@angular/core";
    import { Actions, createEffect, ofType } from "@ngrx/effects";
    import { createAction, createActionGroup, emptyProps, Store } from "@ngrx/store";
    import { map, switchMap } from "rxjs";
    const opened = createAction("[Page] Opened");
    const Load = createActionGroup({ source: "Api", events: { "Load Pets": emptyProps(), "Load Vets": emptyProps() } });
    enum Types { Owners = "owners" }
    class LoadOwners { readonly type = Types.Owners; }
    export class Effects {
      constructor(private actions$: Actions) {}
      open$ = createEffect(() => this.actions$.pipe(ofType(opened), map(() => Load.loadPets())));
      pets$ = createEffect(() => this.actions$.pipe(ofType(Load.loadPets), switchMap(() => fetch("/pets"))));
      vets$ = createEffect(() => this.actions$.pipe(ofType(Load.loadVets), switchMap(() => fetch("/vets"))));
      owners$ = createEffect(
        () => this.actions$.pipe(ofType(Types.Owners), switchMap(() => fetch("/owners")), map(() => Load.loadVets())),
        { dispatch: false },
      );
    }
    export const showPets = () => inject(Store).dispatch(opened());
    export const showOwners = (store: Store) => store.dispatch(new LoadOwners());`,
  Vuex: `
    import Vuex from "vuex";
    const LOAD = "load";
    const pets = { namespaced: true, actions: { open({ dispatch }) { dispatch(LOAD); }, load() { fetch("/pets"); } } };
    const vets = { namespaced: true, actions: { load() { fetch("/vets"); } } };
    const store = new Vuex.Store({ modules: { pets, vets }, actions: { [LOAD]() { fetch("/owners"); } } });
    export const showPets = () => store.dispatch("pets/open");
    export function showOwners() { this.$store.dispatch(LOAD); }`,
  "Pinia, imported by the bundler": `
    const usePets = defineStore("pets", { actions: { load() { fetch("/pets"); }, other() { fetch("/vets"); } } });
    const useOwners = defineStore("owners", () => {
      const load = () => fetch("/owners");
      const other = () => fetch("/vets");
      return { load, other };
    });
    export const showPets = () => usePets().load();
    export function showOwners() { const store = useOwners(); store.load(); }`,
  Pinia: `
    import { defineStore } from "pinia";
    const usePets = defineStore("pets", { actions: { load() { fetch("/pets"); }, other() { fetch("/vets"); } } });
    const useOwners = defineStore("owners", () => {
      function load() { fetch("/owners"); }
      const other = () => fetch("/vets");
      return { load, other };
    });
    export const showPets = () => usePets().load();
    export function showOwners() { const { load } = useOwners(); load(); }`,
};

it.each(Object.entries(STORES))("keeps apart the actions of %s", async (_, source) => {
  const graph = await graphOf({ ...API, "web/store.ts": source });
  expect(reachedFrom(graph, "showPets")).toEqual(["GET /pets", "dbo.get_pets"]);
  expect(reachedFrom(graph, "showOwners")).toEqual(["GET /owners", "dbo.get_owners"]);
  expect(gapsOf(graph)).toEqual([]);
});

const ACTIONS = `{ pets() { fetch("/pets"); }, owners() { fetch("/owners"); }, vets() { fetch("/vets"); } }`;

it.each([
  ["vuex", `createStore({ modules: { all: { namespaced: true, actions: ${ACTIONS} } } })`, '"all"'],
  ["pinia", `defineStore("all", { actions: ${ACTIONS} })`, "store"],
])("follows the mapActions of %s from methods and markup", async (library, store, first) => {
  const graph = await graphOf({
    ...API,
    "web/store.js": `import { createStore, defineStore } from "${library}"; export const store = ${store};`,
    "web/Page.vue": `<template><button @click="owners" /></template>
      <script>
      import { mapActions } from "${library}";
      import { store } from "./store";
      export default { mounted() { this.pets(); }, methods: { ...mapActions(${first}, ["pets", "owners", "vets"]) } };
      </script>`,
  });
  expect(reachedFrom(graph, "Page")).toEqual(["GET /owners", "GET /pets", "dbo.get_owners", "dbo.get_pets"]);
});

it("says which dispatches it cannot follow", async () => {
  const graph = await graphOf({
    "web/store.js": `
      import { createStore } from "vuex";
      const store = createStore({ actions: { load() {} } });
      export const missing = () => store.dispatch("save");
      export const computed = () => store.dispatch(location.hash);`,
  });
  expect(gapsOf(graph)).toEqual(["computed: dispatch {}: action_not_fixed", "missing: dispatch save: no_such_action"]);
  // As requests they would count against the coverage of HTTP calls.
  expect(graph.gaps.map(({ kind }) => kind)).toEqual(["message", "message"]);
});

it("names Nuxt's Vuex modules after their files", async () => {
  const graph = await graphOf({
    ...API,
    "web/package.json": '{ "dependencies": { "nuxt": "2" } }',
    "web/store/pets.js": 'export const actions = { load() { fetch("/pets"); } };',
    "web/store/index.js": 'export const actions = { load() { fetch("/vets"); } };',
    "web/page.js": 'export const show = ({ store }) => store.dispatch("pets/load");',
  });
  expect(reachedFrom(graph, "show")).toEqual(["GET /pets", "dbo.get_pets"]);
});

it("says which sagas no dispatch can be led to", async () => {
  const graph = await graphOf({
    "web/sagas.js": `
      import { takeEvery } from "redux-saga/effects";
      export function* root() {
        yield takeEvery((action) => action.urgent, function* () {});
        yield takeEvery("save", function* () {});
      }
      export const save = (dispatch) => dispatch({ type: "save" });`,
  });
  expect(gapsOf(graph)).toEqual(["root: takeEvery {}: action_not_fixed", "save: dispatch save: handler_has_no_name"]);
});
