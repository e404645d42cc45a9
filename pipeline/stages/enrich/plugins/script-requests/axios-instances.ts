import { type Atom, type Call, type Code, libraryOf, property, union, unknown, type Value } from "../../plugin.ts";
import { runTogether } from "./mentions.ts";

export type AxiosInstance =
  | { readonly kind: "default" }
  | { readonly kind: "created"; readonly creation: Call }
  /** Known only by its type, or by the name that a framework gives it. */
  | { readonly kind: "given"; readonly open: boolean };

const LIBRARIES = /^(axios|redaxios)$/;
const TYPES = /^(Axios(Instance|Static)?|NuxtAxiosInstance|HttpService|AxiosCacheInstance)$/;
const TYPE_LIBRARIES = /axios|^@nestjs\/common$/;
const PLUGIN_NAMES = /^(\$?axios|\$http)$/;
const DECORATORS = /^axios-(cache-interceptor|rate-limit|case-converter|cookiejar-support)$/;

export function instancesIn(code: Code, value: Value): AxiosInstance[] {
  return value.flatMap((atom) => instancesOf(code, atom));
}

function instancesOf(code: Code, atom: Atom): AxiosInstance[] {
  if (atom.kind !== "library" && atom.kind !== "unknown") return [];
  const made = atom.kind === "library" ? madeBy(code, atom) : [];
  if (made.length > 0) return made;
  const isTyped = TYPES.test(atom.type?.name ?? "") && TYPE_LIBRARIES.test(atom.type?.library ?? "");
  if (isTyped) return [{ kind: "given", open: atom.kind === "unknown" && atom.open }];
  const name = atom.kind === "unknown" ? atom.label : atom.call ? "" : atom.name;
  if (name === "axiosRef") return [{ kind: "given", open: false }];
  return PLUGIN_NAMES.test(name) ? installedAs(code, name) : [];
}

function madeBy(code: Code, { name, library = "", call, on }: Extract<Atom, { kind: "library" }>): AxiosInstance[] {
  const isImport = LIBRARIES.test(library);
  if (!call) {
    if (isImport) return name === "default" || name === "*" ? [{ kind: "default" }] : [];
    if (library === "global") return name === "axios" ? [{ kind: "default" }] : [];
    return name === "default" ? instancesIn(code, on?.() ?? []) : [];
  }
  if (DECORATORS.test(library)) return instancesIn(code, call.arg(0));
  if (name !== "create" && name !== "Axios") return [];
  return isImport || instancesIn(code, on?.() ?? []).length > 0 ? [{ kind: "created", creation: call }] : [];
}

const resolving = new Set<string>();

/** `Vue.prototype.$http = client`, or what vue-axios was given. `$http` alone could be another library's. */
function installedAs(code: Code, name: string): AxiosInstance[] {
  if (resolving.has(name)) return [];
  resolving.add(name);
  try {
    const assigned = code
      .assignments(name)
      .filter(({ receiver }) => receiver().every(({ kind }) => kind === "library" || kind === "unknown"));
    const plugged = code
      .calls("use")
      .filter((use) => use.argCount === 2 && libraryOf(use.arg(0)).includes("vue-axios"));
    const found = instancesIn(code, [
      ...assigned.flatMap(({ value }) => value()),
      ...plugged.flatMap((use) => use.arg(1)),
    ]);
    return found.length > 0 || name === "$http" ? found : [{ kind: "given", open: false }];
  } finally {
    resolving.delete(name);
  }
}

/** What is put before the instance's addresses: its `defaults`, else what it was created with. */
export function baseOf(code: Code, instance: AxiosInstance, call: Call): Value {
  if (instance.kind === "given") return unknown("baseURL", instance.open);
  const assigned = code
    .assignments("baseURL")
    .filter(({ holder }) => runTogether(code, holder.file, call.holder.file))
    .filter(({ receiver }) => ownersOfDefaults(code, receiver()).some((other) => isSame(other, instance)))
    .map(({ value }) => value());
  if (instance.kind === "default") return union(assigned);
  const base = union([...assigned, property(instance.creation.arg(0), "baseURL", call)]);
  return base.length > 0 ? base : baseOf(code, { kind: "default" }, call);
}

function ownersOfDefaults(code: Code, value: Value): AxiosInstance[] {
  return value.flatMap((atom): AxiosInstance[] => {
    if (atom.kind !== "library" || atom.name !== "defaults") return [];
    return LIBRARIES.test(atom.library ?? "") ? [{ kind: "default" }] : instancesIn(code, atom.on?.() ?? []);
  });
}

function isSame(first: AxiosInstance, second: AxiosInstance): boolean {
  if (first.kind === "created" && second.kind === "created") return first.creation.expr === second.creation.expr;
  return first.kind === second.kind;
}
