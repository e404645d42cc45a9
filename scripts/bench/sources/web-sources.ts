import { type Area, type Entity, lines, type Sources } from "./design.ts";

const SHARED = `export async function send<Result>(method: string, path: string, body?: unknown): Promise<Result> {
  const response = await fetch(path, { method, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export function notify(message: string): void {
  console.info(message);
}
`;

const LIBRARIES = {
  angular: ["@angular/core", "@angular/platform-browser", "@angular/router"],
  react: ["react", "react-dom", "react-router-dom"],
};

export function webSources(areas: readonly Area[]): Sources {
  const files: Sources = {
    "web/package.json": JSON.stringify({ name: "web", private: true, workspaces: ["shared", "apps/*"] }),
    "web/shared/package.json": JSON.stringify({ name: "@estate/shared", private: true, main: "index.ts" }),
    "web/shared/index.ts": SHARED,
  };
  for (const { name, framework, entities } of areas) {
    const dependencies = Object.fromEntries(["@estate/shared", ...LIBRARIES[framework]].map((it) => [it, "*"]));
    const own: Sources = Object.assign(
      { "package.json": JSON.stringify({ name: `@estate/${name.toLowerCase()}`, private: true, dependencies }) },
      framework === "angular" ? angularRoutes(entities) : reactRoutes(entities),
      ...entities.map(clientOf),
      ...entities.map(framework === "angular" ? angularScreens : reactScreens),
    );
    for (const [path, text] of Object.entries(own)) files[`web/apps/${name}/${path}`] = text;
  }
  return files;
}

function clientOf({ name, path, fields, actions }: Entity): Sources {
  const method = (signature: string, result: string, call: string): string =>
    `\n  ${signature}: Promise<${result}> {\n    return send(${call});\n  }`;
  const one = `${path}/\${id}`;
  return {
    [`src/${name}/model.ts`]: `export interface ${name}Model {\n  id: number;\n${lines(fields, (it) => `  ${it.toLowerCase()}: string;`)}\n}\n`,
    [`src/${name}/client.ts`]: `import { send } from "@estate/shared";
import type { ${name}Model } from "./model";

export class ${name}Client {${[
      method("search(text: string)", `${name}Model[]`, `"GET", \`${path}?text=\${text}\``),
      method("get(id: number)", `${name}Model`, `"GET", \`${one}\``),
      method(`save(id: number, item: ${name}Model)`, "void", `"PUT", \`${one}\`, item`),
      method("remove(id: number)", "void", `"DELETE", \`${one}\``),
      ...actions.map((it) => method(`on${it}(id: number)`, "void", `"POST", \`${one}/${it.toLowerCase()}\``)),
    ].join("\n")}
}
`,
  };
}

function screenImports(entities: readonly Entity[]): string {
  return lines(entities, ({ name }) =>
    lines(["List", "Editor"], (it) => `import { ${name}${it} } from "./${name}/${it.toLowerCase()}";`),
  );
}

function angularRoutes(entities: readonly Entity[]): Sources {
  return {
    "index.html": '<script type="module" src="/src/main.ts"></script>\n',
    "src/main.ts": `import { Component } from "@angular/core";
import { bootstrapApplication } from "@angular/platform-browser";
import { provideRouter, type Routes } from "@angular/router";
${screenImports(entities)}

@Component({ template: "<router-outlet />" })
class App {}

const routes: Routes = [
${lines(entities, ({ name }) => `  { path: "${name}", component: ${name}List },\n  { path: "${name}/:id", component: ${name}Editor },`)}
];

bootstrapApplication(App, { providers: [provideRouter(routes)] });
`,
  };
}

function reactRoutes(entities: readonly Entity[]): Sources {
  return {
    "index.html": '<script type="module" src="/src/main.tsx"></script>\n',
    "src/main.tsx": `import { createRoot } from "react-dom/client";
import { Route, Routes } from "react-router-dom";
${screenImports(entities)}

const App = () => (
  <Routes>
${lines(entities, ({ name }) => `    <Route path="/${name}" element={<${name}List />} />\n    <Route path="/${name}/:id" element={<${name}Editor />} />`)}
  </Routes>
);

createRoot(document.body).render(<App />);
`,
  };
}

function importsOf(name: string): string {
  return `import { notify } from "@estate/shared";
import { ${name}Client } from "./client";
import type { ${name}Model } from "./model";
`;
}

function angularScreens({ name, fields, actions }: Entity): Sources {
  const head = `import { Component, inject } from "@angular/core";\n${importsOf(name)}`;
  return {
    [`src/${name}/list.ts`]: `${head}
@Component({ template: '<p *ngFor="let item of items" (click)="remove(item)">{{ item.id }}</p>' })
export class ${name}List {
  private client = inject(${name}Client);
  items: ${name}Model[] = [];

  async ngOnInit() {
    this.items = await this.client.search("");
  }

  async remove(item: ${name}Model) {
    await this.client.remove(item.id);
    this.items = this.items.filter((other) => other.id !== item.id);
    notify("Removed");
  }
}
`,
    [`src/${name}/editor.ts`]: `${head}
@Component({ templateUrl: "./editor.html" })
export class ${name}Editor {
  client = inject(${name}Client);
  item!: ${name}Model;

  async ngOnInit() {
    this.item = await this.client.get(Number(location.hash.slice(1)));
  }

  async save() {
    await this.client.save(this.item.id, this.item);
    notify("Saved");
  }
}
`,
    [`src/${name}/editor.html`]: `<form (ngSubmit)="save()">
${lines(fields, (it) => `  <label>${it} <input [(ngModel)]="item.${it.toLowerCase()}" /></label>`)}
${lines(actions, (it) => `  <button (click)="client.on${it}(item.id)">${it}</button>`)}
</form>
`,
  };
}

function reactScreens({ name, fields, actions }: Entity): Sources {
  const head = `import { useEffect, useState } from "react";\n${importsOf(name)}\nconst client = new ${name}Client();\n`;
  return {
    [`src/${name}/list.tsx`]: `${head}
export function ${name}List() {
  const [items, setItems] = useState<${name}Model[]>([]);
  useEffect(() => void client.search("").then(setItems), []);
  const remove = (item: ${name}Model) => client.remove(item.id).then(() => notify("Removed"));
  return items.map((item) => <p key={item.id} onClick={() => remove(item)}>{item.id}</p>);
}
`,
    [`src/${name}/editor.tsx`]: `${head}
export function ${name}Editor() {
  const [item, setItem] = useState<${name}Model>();
  useEffect(() => void client.get(Number(location.hash.slice(1))).then(setItem), []);
  if (!item) return null;
  return (
    <form onSubmit={() => client.save(item.id, item).then(() => notify("Saved"))}>
${lines(fields, (it) => `      <label>${it} <input defaultValue={item.${it.toLowerCase()}} /></label>`)}
${lines(actions, (it) => `      <button onClick={() => client.on${it}(item.id)}>${it}</button>`)}
    </form>
  );
}
`,
  };
}
