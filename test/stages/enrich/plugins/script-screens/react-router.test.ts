import { expect, it } from "vitest";
import { graphOf } from "../../../../support/estate.ts";
import { namesOf, reachedFrom } from "../../../../support/graph-text.ts";
import { serverWith } from "../../../../support/servers.ts";

const ESTATE = {
  ...serverWith("api", "GET /pets", "GET /pets/{id}", "GET /owners"),
  "web/pages.tsx": `
    import { Component } from "react";
    export function List() { fetch("/pets"); return <ul />; }
    export class Detail extends Component<{ id: string }> {
      componentDidMount() { fetch("/pets/" + this.props.id); }
      unused() { fetch("/owners"); }
      render() { return <p />; }
    }`,
  "web/owners.tsx": `export default function Owners() { fetch("/owners"); return <ul />; }`,
};

const IMPORTS = `
  import { lazy, Suspense } from "react";
  import { createBrowserRouter, Route, Routes } from "react-router-dom";
  import { Detail, List } from "./pages";
  const Owners = lazy(() => import("./owners"));`;

const ROUTERS = {
  tags: `export const App = () => (
    <Routes>
      <Route path="pets"><Route index element={<List />} /><Route path=":id" element={<Detail id="1" />} /></Route>
      <Route path="/owners" element={<Suspense><Owners /></Suspense>} />
    </Routes>);`,
  objects: `export const router = createBrowserRouter([
    { path: "pets", children: [{ index: true, element: <List /> }, { path: ":id", Component: Detail }] },
    { path: "/owners", element: <Owners /> }]);`,
};

it.each(Object.entries(ROUTERS))("reads nested and lazy routes written as %s", async (_, router) => {
  const graph = await graphOf({
    ...ESTATE,
    "web/app.tsx": IMPORTS + router,
    "web/decoy.tsx": `import { Route } from "road-maps"; import { List } from "./pages";
      export const Trip = () => <Route path="decoy" element={<List />} />;`,
  });
  expect(namesOf(graph, "screen").map((screen) => [screen, reachedFrom(graph, screen)])).toEqual([
    ["/owners", ["GET /owners"]],
    ["/pets", ["GET /pets"]],
    ["/pets/{id}", ["GET /pets/{id}"]],
  ]);
});
