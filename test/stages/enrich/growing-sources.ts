// Small sources whose strings, lists, tests, types or chains of callers grow without end if nothing limits them.
const lines = (count: number, line: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => line(at)).join("\n");

const doubled = (count: number, first: string, next: (before: string) => string) =>
  `const v0 = ${first};\n${lines(count, (at) => `const v${at + 1} = ${next(`v${at}`)};`)}`;

const sending = (name: string, statements: string, url: string) =>
  `export function ${name}(c: any) {\n${statements}\nreturn fetch(${url});\n}`;

export const GROWING_SCRIPTS = {
  alternatives: sending("alternatives", "", lines(40, (at) => `(c.f${at} ? "/a" : "/b") +`) + ' ""'),
  length: sending(
    "length",
    doubled(50, '"/a"', (it) => `${it} + ${it}`),
    "v50",
  ),
  holes: sending(
    "holes",
    doubled(50, '"/a" + c.id', (it) => `${it} + ${it}`),
    "v50",
  ),
  replacing: sending(
    "replacing",
    doubled(30, '"/aa"', (it) => `${it}.replaceAll("a", ${it})`),
    "v30",
  ),
  steps: `${lines(40, (at) => `const f${at} = (x: string): string => f${at + 1}(f${at + 1}(x));`)}
    const f40 = (x: string) => x + "/a";
    ${sending("steps", "", 'f0("/a")')}`,
  recursion: `const grow = (x: string): string => grow(x + x) + grow(x);\n${sending("recursion", "", 'grow("/a")')}`,
  appending: sending(
    "appending",
    `let url = "/a";\n${lines(100, (at) => `if (c.f${at}) url += "/b" + c.g${at}();`)}`,
    "url",
  ),
  patching: sending("patching", `const o: any = {};\n${lines(100, (at) => `if (c.f${at}) o.url += "/b";`)}`, "o.url"),
  lists: sending(
    "lists",
    doubled(40, '["a"]', (it) => `[...${it}, ...${it}]`),
    'v40.join("/")',
  ),
  tests: sending("tests", `${doubled(60, "c", (it) => `${it} && ${it}`)}\nif (!v60) return;`, "c.url"),
  chain: `${lines(40, (at) => `const w${at} = (x: string) => w${at + 1}(x);`)}
    const w40 = (x: string) => fetch(x);
    export const chain = () => w0("/pets");`,
  fanning: `${lines(10, (at) => `function w${at}(x: string) { ${`w${at + 1}(x); `.repeat(30)} }`)}
    const w10 = (x: string) => fetch(x);
    export const fanning = () => w0("/pets");`,
};

export const GROWING_TYPES = `using System.Data; using Dapper;
  public class Pair<A, B> {}
  ${lines(60, (at) => `public class C${at}<T> : C${at + 1}<Pair<T, T>> {}`)}
  public class C60<T> { IDbConnection db; public void Run() => db.Execute("Read_" + typeof(T).Name); }
  public class Caller { public void Go(C0<int> first) => first.Run(); }`;
