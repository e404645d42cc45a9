import { expect, test } from "vitest";
import { graphOf } from "../../support/estate.ts";

/** `«a¦b¦c»` is `a` in the first estate, `b` once reformatted, and `c` once edited; without `c` it stays `a`. */
const FILES = {
  "web/package.json": `{ "name": "web", "dependencies": { "@angular/core": "*", "vue": "*" } }`,
  "web/pets.ts": `import { Component } from "@angular/core";
@Component({ selector: "a-cat", templateUrl: "./cat.html" })
export class Cat { feed(a: number) { return «(a + 1) * 2¦((a + 1) * 2)¦a + 1 * 2»; } }
@Component({ selector: "a-dog", template: \`«¦<!-- Why. -->\n»<b>«Woof¦Woof¦Grr»</b>\` })
export class Dog { size = «{ a: 1 }¦{ "a": 1, }»; }`,
  "web/cat.html": `«¦<!-- Why. -->\n»<button« ¦\n  »(click)="feed(1)">«Feed¦\n  Feed\n¦Starve»</button>`,
  "web/Owl.vue": `<template>«¦<!-- Why. -->»<b @click="hoot()">«Hoot¦Hoot¦Toot»</b></template>
<script setup>«¦// Why.\n»function hoot() {}</script>`,
  "web/Bat.vue": `<template><b @click="fly()">Fly</b></template><script setup>function fly() {«¦¦return;»}</script>`,
  "web/fox.tsx": `export const Fox = () => «<b>a</b>¦(\n<b>{/* Why. */}\n a</b>)»;`,
  "app/App.csproj": `<Project Sdk="Microsoft.NET.Sdk.Web" />`,
  "app/Hen.razor": `«¦@* Why. *@\n»<b class="«a¦a¦b»">Hen</b>`,
  "app/Ant.razor": `<b @onclick="Dig">Ant</b>\n@code { void Dig() { var a = "}"; «¦// Why.\n¦return;» } }`,
  "app/Yard.cs": `class Yard { int[] sizes = { 1«¦,» }; }`,
};

function graphAs(choice: number) {
  const pick = (_: string, choices: string) => choices.split("¦")[choice] ?? choices.split("¦")[0]!;
  return graphOf(
    Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, text.replaceAll(/«(.*?)»/gs, pick)])),
  );
}

test("a hash follows code and markup, and ignores comments and what a formatter decides", async () => {
  const hashes = new Map((await graphAs(0)).symbols.map(({ id, hash }) => [id, hash]));
  const changedIn = async (choice: number) =>
    (await graphAs(choice)).symbols
      .filter(({ id, hash }) => hashes.get(id) !== hash)
      .map(({ name }) => name)
      .toSorted();
  expect(await changedIn(1)).toEqual([]);
  expect(await changedIn(2)).toEqual([
    "Ant.Dig",
    "Bat.fly",
    "Cat.feed",
    "Cat.template",
    "Dog",
    "Hen.<template>",
    "Owl.template",
  ]);
});
