import type { SourceFile } from "../../../../../../schemas/estate.ts";
import {
  type Call,
  type Code,
  type CodeSymbol,
  type Effect,
  memoize,
  type Plugin,
  text,
  typeNamesOf,
} from "../../../plugin.ts";

interface Service {
  readonly file: SourceFile;
  readonly name: string;
  /** `/package.Service` */
  readonly path: string;
  readonly methods: readonly string[];
}

const servicesOf = memoize((code: Code): Service[] =>
  code.estate.files.filter(({ path }) => path.endsWith(".proto")).flatMap(servicesIn),
);

/** The generated bases and clients are seldom checked in, so they are known by the names that the `.proto` gives them. */
export const grpc: Plugin = {
  name: "grpc",
  *declare(code) {
    const services = servicesOf(code);
    for (const type of services.length > 0 ? code.classes : []) {
      if (!type.file.isDotnet || type.isAbstract) continue;
      const served = services.filter(({ name }) => code.derivesFrom(type, `${name}Base`));
      for (const { path, methods } of closest(served, type)) {
        for (const symbol of code.hierarchy.membersOf(type)) {
          if (!methods.includes(symbol.name) || symbol.owner?.owner?.kind === "class") continue;
          if (!symbol.parameters?.some((it) => it.type?.name === "ServerCallContext")) continue;
          const handlers = [{ symbol, self: type }];
          yield { kind: "route", method: "POST", path: `${path}/${symbol.name}`, handlers, holder: type, at: type };
        }
      }
    }
  },
  sinks(code) {
    const services = servicesOf(code);
    const names = new Set(services.flatMap(({ methods }) => methods.flatMap((name) => [name, `${name}Async`])));
    return [{ names: [...names], read: (call) => readCall(call, services, code) }];
  },
};

function readCall(call: Call, services: readonly Service[], code: Code): Effect[] {
  const { target, holder } = call;
  if (!holder.file.isDotnet) return [];
  if (target && (!target.owner || target.owner === holder.owner || !code.derivesFrom(target.owner, "ClientBase")))
    return [];
  const types = typeNamesOf(call);
  const called = services.filter(({ name }) => types.includes(`${name}Client`));
  return closest(called, holder).flatMap(({ path, methods }): Effect[] => {
    const method = [call.name, call.name.replace(/Async$/, "")].find((name) => methods.includes(name));
    return method ? [{ kind: "request", method: text("POST"), url: text(`${path}/${method}`) }] : [];
  });
}

/** Of services with one name, those in the code's own project, else in its repository. */
function closest(services: readonly Service[], { file: { project } }: CodeSymbol): readonly Service[] {
  const inRepo = services.filter(({ file }) => file.repo === project.repo);
  const inProject = inRepo.filter(({ file }) => file.path.startsWith(`${project.folder}/`));
  return [inProject, inRepo].find((found) => found.length > 0) ?? services;
}

function servicesIn(file: SourceFile): Service[] {
  const source = file.text.replaceAll(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[^]*?\*\//g, " ");
  const prefix = /\bpackage\s+([\w.]+)\s*;/.exec(source)?.[1];
  return source
    .split(/\bservice\s+(?=\w+\s*\{)/)
    .slice(1)
    .map((body) => {
      const name = /^\w+/.exec(body)?.[0] ?? "";
      const methods = [...body.matchAll(/\brpc\s+(\w+)\s*\(/g)].map(([, method = ""]) => method);
      return { file, name, path: `/${prefix ? `${prefix}.` : ""}${name}`, methods };
    });
}
