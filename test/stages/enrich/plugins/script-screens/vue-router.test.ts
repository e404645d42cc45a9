import { expect, it } from "vitest";
import { screensOf } from "./screens-of.ts";

const VIEWS = {
  "web/Shell.vue": `<template><router-view /></template><script setup>fetch("/shell");</script>`,
  "web/Side.vue": `<template><p /></template><script>export default { mounted() { fetch("/side"); } };</script>`,
  "web/Pet.vue": `<template><p @click="save" /></template>
    <script>export default {
      created() { fetch("/pet"); },
      methods: { save() { fetch("/save"); }, unused() { fetch("/unused"); } } };</script>`,
  "web/decoy.js": `import { createRouter } from "road-maps"; import Pet from "./Pet.vue";
    export default createRouter({ routes: [{ path: "/decoy", component: Pet }] });`,
};

it.each([
  ['import Navigation from "vue-router"', "new Navigation"],
  ['import { createRouter } from "vue-router"', "createRouter"],
])("reads nested, lazy and named views after %s", async (imports, make) => {
  const { screens, gaps } = await screensOf({
    ...VIEWS,
    "web/router.js": `${imports}; import Shell from "./Shell.vue"; import Side from "./Side.vue";
      const Pet = () => import("./Pet.vue");
      const routes = [
        { path: "/pets", component: Shell, children: [
          { path: ":id(\\\\d+)", component: Pet, beforeEnter: () => fetch("/guard") },
          { path: "/top", alias: "/also", components: { default: Side, aside: () => import("./Pet.vue") } }] },
        { path: "/old", redirect: "/pets" },
        { path: "/lost", component: () => import("./" + location.hash) }];
      export const router = ${make}({ routes });
      router.addRoute({ path: "/added", component: Side });`,
  });
  expect(screens).toEqual({
    "/added": "side",
    "/also": "pet save shell side",
    "/lost": "",
    "/pets": "shell",
    "/pets/{id}": "guard pet save shell",
    "/top": "pet save shell side",
  });
  expect(gaps).toEqual(["routes: /lost: component_not_found"]);
});
