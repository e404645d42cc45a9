import { expect, it } from "vitest";
import { screensOf } from "./screens-of.ts";

const NEXT = { "web/package.json": '{ "dependencies": { "next": "15" } }' };
const view = (word: string) => `export default function View() { fetch("/${word}"); return <p />; }`;

it("reads the pages folder", async () => {
  const { screens } = await screensOf({
    ...NEXT,
    "web/src/pages/_app.tsx": view("app"),
    "web/src/pages/_document.tsx": view("document"),
    "web/src/pages/index.tsx": `${view("home")} View.getInitialProps = () => fetch("/initial");`,
    "web/src/pages/pets/[id].tsx": `${view("pet")}
      export const getServerSideProps = () => fetch("/props"); export const other = () => fetch("/other");`,
    "web/src/pages/docs/[[...parts]].tsx": view("docs"),
    "web/src/pages/api/ping.ts": "export default function ping() {}",
    "plain/src/pages/decoy.tsx": view("decoy"),
  });
  expect(screens).toEqual({ "/": "app home initial", "/docs/{*parts}": "app docs", "/pets/{id}": "app pet props" });
});

it("reads the app folder", async () => {
  const { screens, graph } = await screensOf({
    ...NEXT,
    "web/app/layout.tsx": view("root"),
    "web/app/page.tsx": `${view("home")} export const metadata = {}; export const spare = 1;`,
    "web/middleware.ts": "export function middleware() {}",
    "web/app/(shop)/layout.tsx": view("shop"),
    "web/app/(shop)/pets/[id]/page.tsx": `${view("pet")} export function generateMetadata() { fetch("/meta"); }`,
    "web/app/(shop)/pets/card.tsx": view("card"),
    "web/app/feed/@modal/(..)photo/page.tsx": view("photo"),
    "web/app/_drafts/page.tsx": view("draft"),
  });
  expect(screens).toEqual({ "/": "home root", "/pets/{id}": "meta pet root shop", "/photo": "photo root" });
  const roots = graph.symbols.filter(({ root }) => root === "framework").map(({ name }) => name);
  expect(roots).toEqual(["metadata", "middleware"]);
});
