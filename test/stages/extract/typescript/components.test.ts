import { expect, test } from "vitest";
import { graphOf } from "../../../support/estate.ts";
import { declaration, declarations, print, scripts, usesFrom } from "./scripts.ts";

const API = `export class Pet { feed() {} name = "" }
  export async function loadPets() { return [new Pet()]; }
  export function save() {} export function unused() {}`;

test("Vue's options are members, which markup and `this` reach", async () => {
  const bound = await scripts({
    "web/package.json": "{}",
    "web/src/api.js": API,
    "web/src/Row.vue": "<template><tr /></template>",
    "web/src/List.vue": `<template>
      <pet-row v-for="pet in pets" :key="total" @click="pet.feed(); save()" />
      <Lazy #default="{ total }" @done="save">{{ total }} {{ user }}<br></Lazy>
    </template>
    <script>
    import { mapGetters } from "vuex"; import PetRow from "./Row"; import { Pet, save } from "@/api";
    export default {
      components: { PetRow, Lazy: () => import("./Row.vue") },
      data() { return { pets: [new Pet()] }; },
      computed: { ...mapGetters(["user"]), total() { return this.pets.length; } },
      created() { this.save(); },
      methods: { save() { save(); }, idle() {} },
    };
    </script>`,
  });
  const members = declarations(bound).filter(({ parent }) => parent === declaration(bound, "List").id);
  expect(members.map(({ kind, name, line }) => `${line} ${kind} ${name}`)).toEqual([
    "9 method data",
    "10 method total",
    "11 method created",
    "12 method save",
    "12 method idle",
    "5 constructor constructor",
    "1 template template",
  ]);
  expect(usesFrom(bound, "List.template")).toEqual([
    "2 renders Row",
    "2 references List.computed.total",
    "2 calls Pet.feed",
    "2 calls List.methods.save",
    "3 renders Row",
    "3 calls List.methods.save",
  ]);
  expect(usesFrom(bound, "List.created")).toEqual(["11 calls List.methods.save"]);
  expect(usesFrom(bound, "List.methods.save")).toEqual(["12 calls save"]);
  expect(print(declaration(bound, "List.constructor").body)).toBe('{ @data(); vuex:mapGetters(["user"]); @created() }');
  // Only what the slot is given has no type.
  expect(bound.files.flatMap(({ unresolved }) => unresolved)).toMatchObject([{ name: "total", line: 3, column: 25 }]);
});

test("`<script setup>` runs with the component, and its markup sees refs, props, stores and offered components", async () => {
  const bound = await scripts({
    "web/api.ts": API,
    "web/main.ts": `import Page from "./Page.vue"; export const root = Page;`,
    "web/store.ts": `import { defineStore } from "pinia"; export const useCart = defineStore("cart", { actions: { add() {} } });`,
    "web/components/base/Badge.vue": "<template><b /></template>",
    "web/components/Header.vue": "<template><b /></template>",
    "web/Page.vue": `<script setup lang="ts">
      import { ref } from "vue"; import { loadPets, Pet, save } from "./api"; import { useCart } from "./store";
      defineProps<{ owner: Pet }>();
      const pets = ref(await loadPets());
      const cart = useCart();
      save();
      function pick(pet: Pet) {}
      </script>
      <template><header v-for="(pet, at) of pets" :class="{ pick }" @click="() => pet.feed()">
        <base-badge :text="owner.name" @click="cart.add" /></header></template>`,
  });
  expect(usesFrom(bound, "root")).toEqual(["1 references Page"]);
  expect(declaration(bound, "Page")).toMatchObject({ kind: "component", visibility: "public", line: 1, endLine: 10 });
  expect(print(declaration(bound, "Page.constructor").body)).toBe(
    "{ global:defineProps<unknown>(); @pets; @cart; @save() }",
  );
  expect(usesFrom(bound, "Page.template")).toEqual([
    "9 references Page.pets",
    "9 references Page.pick",
    "9 calls Pet.feed",
    "10 renders Badge",
    "10 references Pet.name",
    "10 references Page.cart",
    "10 calls useCart.actions.add",
  ]);
});

test("Svelte's blocks, stores, runes and actions bind", async () => {
  const bound = await scripts({
    "web/package.json": "{}",
    "web/src/lib/api.ts": `${API}\nimport { writable } from "svelte/store"; export const best = writable(new Pet());`,
    "web/src/lib/Row.svelte": `<script>export let pet;</script>{pet}`,
    "web/src/Page.svelte": `<script module lang="ts">export const LIMIT = 3;</script>
      <script lang="ts">
        import Row from "$lib/Row.svelte"; import { best, loadPets, Pet, save } from "$lib/api";
        let first = $state(new Pet());
        $best.feed();
        function focus() {}
      </script>
      {#await loadPets() then pets}{#each pets as pet (pet.name)}
        <Row {pet} on:click={() => pet.feed()} />{/each}{/await}
      {#snippet line(save)}{save()}{/snippet}
      {#if LIMIT}{@const it = first}<a use:focus onclick={it.feed}>{$best.name}</a>{/if}
      <style lang="scss">$gap: 1px; // not CSS</style>`,
  });
  expect(bound.diagnostics).toEqual([]);
  expect(declaration(bound, "LIMIT").parent).toBe("ts web src/Page.svelte/");
  expect(usesFrom(bound, "Row.template")).toEqual(["1 references Row.pet"]);
  expect(usesFrom(bound, "Page.constructor")).toEqual(["5 references best", "5 calls Pet.feed"]);
  expect(usesFrom(bound, "Page.template")).toEqual([
    "8 calls loadPets",
    "8 references Pet.name",
    "9 renders Row",
    "9 calls Pet.feed",
    "11 references LIMIT",
    "11 references Page.first",
    "11 calls Page.focus",
    "11 references Pet.feed",
    "11 references best",
    "11 references Pet.name",
  ]);
});

test("broken markup is a diagnostic with its line, and the script is still read", async () => {
  const bound = await scripts({
    "web/api.js": API,
    "web/A.svelte": `<script>import { save } from "./api"; save();</script>\n{#if}`,
    "web/B.vue": `<script setup>import { save } from "./api"; save();</script>\n\n<template><p></template>`,
    "web/C.vue": `<template lang="pug">p</template>`,
  });
  expect(bound.diagnostics.map(({ file, line, code }) => `${file}:${line} ${code}`)).toEqual([
    "web/A.svelte:2 syntax_error",
    "web/B.vue:3 syntax_error",
    "web/C.vue:1 template_not_read",
  ]);
  expect(["A", "B"].flatMap((name) => usesFrom(bound, `${name}.constructor`))).toEqual([
    "1 calls save",
    "1 calls save",
  ]);
});

test("a component's constructor and markup run what they name, and nothing else", async () => {
  const { edges, symbols } = await graphOf({
    "web/api.js": API,
    "web/Page.vue": `<script setup>import { loadPets, save, unused } from "./api";
      const pets = await loadPets(); const submit = () => save(); function idle() { unused(); }</script>
      <template><form @submit="submit" /></template>`,
  });
  const reached = new Set(["constructor().", "template<>."].map((member) => `ts web Page.vue/Page<>#${member}`));
  const running = edges.filter(({ runs }) => runs).map((it) => [symbols[it.source]?.id, symbols[it.target]?.id]);
  for (const id of reached) for (const [from, to] of running) if (from === id && to) reached.add(to);
  expect([...reached].filter((id) => /api\.js\/\w+\(/.test(id)).toSorted()).toEqual([
    "ts web api.js/loadPets().",
    "ts web api.js/save().",
  ]);
});
