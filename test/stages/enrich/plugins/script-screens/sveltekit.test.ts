import { expect, it } from "vitest";
import { screensOf } from "./screens-of.ts";

const view = (word: string) => `<script>fetch("/${word}");</script><p></p>`;

it("joins a page to its loads, actions and layouts", async () => {
  const { screens } = await screensOf({
    "web/src/routes/+layout.svelte": view("root"),
    "web/src/routes/+page.svelte": `<script>function go() { fetch("/go"); } function idle() { fetch("/idle"); }</script>
      <button onclick={go}>Go</button>`,
    "web/src/routes/(shop)/+layout.server.ts": `export const load = () => fetch("/shop");`,
    "web/src/routes/(shop)/pets/[id=integer]/+page.svelte": view("pet"),
    "web/src/routes/(shop)/pets/[id=integer]/+page.server.ts": `export function load() { fetch("/load"); }
      export const actions = { save: async () => fetch("/save") }; export const _other = () => fetch("/other");`,
    "web/src/routes/(shop)/print/[...rest]/+page@.svelte": view("print"),
    "web/src/routes/[[lang]]/about/+page.svelte": view("about"),
    "web/src/routes/decoy/Card.svelte": view("card"),
  });
  expect(screens).toEqual({
    "/": "go root",
    "/pets/{id}": "load pet root save shop",
    "/print/{*rest}": "print root",
    "/{lang?}/about": "about root",
  });
});
