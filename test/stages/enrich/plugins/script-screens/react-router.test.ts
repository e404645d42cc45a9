import { expect, it } from "vitest";
import { graphOf } from "../../../../support/estate.ts";
import { namesOf, reachedFrom } from "../../../../support/graph-text.ts";
import { serverWith } from "../../../../support/servers.ts";
import { screensOf } from "./screens-of.ts";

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

const pages = (...names: string[]) =>
  names.map((name) => `export function ${name}() { fetch("/${name.toLowerCase()}"); return <p />; }`).join("\n");

it("reads version 5, with wrapped routes and wrapped components", async () => {
  const { screens, gaps } = await screensOf({
    "web/editor.jsx": `import React from "react"; import { connect } from "react-redux";
      class Editor extends React.Component {
        constructor() { super(); this.submit = (id) => () => fetch("/submit"); }
        unused() { fetch("/unused"); }
        render() { return <form onSubmit={this.submit(1)} />; }
      }
      export default connect(null, () => ({ onLoad: () => fetch("/load") }))(Editor);`,
    "web/private.jsx": `import { Route } from "react-router-dom";
      export default function PrivateRoute({ component: Page, ...rest }) {
        fetch("/session");
        return <Route {...rest} render={() => <Page />} />;
      }`,
    "web/app.jsx": `import { Route, Switch } from "react-router-dom";
      import Editor from "./editor"; import Guarded from "./private";
      ${pages("Account", "Child", "Drawn", "First", "Second", "Inner")}
      const PATHS = { editor: "/editor/:slug?" };
      const withFrame = (Page) => () => <Page />;
      const LISTED = [{ path: "/first", component: First }, { path: "/second", component: Second }];
      export const App = ({ match }) => (
        <Switch>
          <Route path={PATHS.editor} component={Editor} />
          <Guarded path="/account" component={Account} />
          <Route path={["/a", "/b"]}><Child /></Route>
          <Route path="/drawn" render={() => <Drawn />} />
          <Route path="/framed" component={withFrame(Inner)} />
          {LISTED.map((it) => <Route path={it.path} component={it.component} />)}
          <Route path={match.path + "/more"} component={Child} />
          <Route component={Child} />
        </Switch>);`,
  });
  expect(screens).toEqual({
    "/a": "child",
    "/account": "account session",
    "/b": "child",
    "/drawn": "drawn",
    "/editor/{slug?}": "load submit",
    "/first": "first",
    "/framed": "inner",
    "/second": "second",
    "/{*}": "child",
  });
  expect(gaps).toEqual(["App: /{}/more: path_not_fixed"]);
});

it("reads layouts, lazy route modules and the routes below a splat", async () => {
  const { screens, gaps } = await screensOf({
    "web/module.tsx": `${pages("Component", "Other")} export const loader = () => fetch("/loader");`,
    "web/app.tsx": `import { createBrowserRouter, Route, Routes } from "react-router";
      ${pages("Layout", "Users")}
      const Admin = () => <Routes><Route path="users" element={<Users />} /></Routes>;
      export const router = createBrowserRouter([
        { element: <Layout />, children: [{ path: "whole", lazy: () => import("./module") }] },
        { path: "picked", async lazy() { const { Other } = await import("./module"); return { Component: Other }; } },
        { path: "admin/*", element: <Admin /> }]);`,
  });
  expect(screens).toEqual({
    "/admin": "",
    "/admin/users": "users",
    "/picked": "other",
    "/whole": "component layout loader",
  });
  expect(gaps).toEqual([]);
});
