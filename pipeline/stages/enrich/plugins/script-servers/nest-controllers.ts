import {
  type Call,
  type Code,
  type CodeSymbol,
  type Fact,
  itemsOf,
  type Plugin,
  type Runnable,
  symbolsIn,
  type Value,
} from "../../plugin.ts";
import { joinPaths } from "../common/route-paths.ts";
import { modulePaths, type NestApp, nestApps } from "./nest-apps.ts";
import { nestDecorators } from "./nest-modules.ts";
import { pathsIn, routeFacts } from "./route-facts.ts";

const VERBS = ["Get", "Post", "Put", "Patch", "Delete", "Head", "Options", "All", "Search", "Sse"];
const ENHANCERS = { UseGuards: "canActivate", UseInterceptors: "intercept", UsePipes: "transform" };

export const nestControllers: Plugin = {
  name: "nest_controllers",
  *declare(code) {
    const controllers = code.classes.filter((it) => nestDecorators(code, it, "Controller").length > 0);
    if (controllers.length === 0) return;
    const appsOf = nestApps(code);
    const mounts = modulePaths(code);
    for (const app of new Set(controllers.flatMap(appsOf))) yield* app.gaps;
    for (const controller of controllers)
      for (const app of appsOf(controller))
        for (const mount of mounts.get(controller) ?? [""]) yield* routesOf(controller, mount, app, code);
  },
};

function* routesOf(controller: CodeSymbol, mount: string, app: NestApp, code: Code): Iterable<Fact> {
  const given = nestDecorators(code, controller, "Controller").flatMap((call) => call.arg(0));
  const bases = orRoot(given.flatMap((atom) => (atom.kind === "object" ? atom.get("path") : [atom])));
  const shared = given.flatMap((atom) => (atom.kind === "object" ? atom.get("version") : []));
  for (const action of code.hierarchy.membersOf(controller)) {
    for (const call of nestDecorators(code, action, ...VERBS)) {
      const method = call.name === "Sse" ? "GET" : call.name.toUpperCase();
      const own = nestDecorators(code, action, "Version").flatMap((it) => it.arg(0));
      const versions = versionSegments(own.length > 0 ? own : shared, app);
      const paths = bases
        .flatMap((base) => orRoot(call.arg(0)).map((path) => joinPaths(mount, base, path)))
        .flatMap((path) =>
          prefixesOf(method, path, app).flatMap((prefix) => versions.map((it) => joinPaths(prefix, it, path))),
        );
      const handlers = [
        ...enhancers(controller, code),
        ...enhancers(action, code),
        { symbol: action, self: controller },
      ];
      // An inherited action belongs to the service of the controller that inherits it.
      const place: Pick<Call, "holder" | "at"> =
        action.owner === controller ? call : { holder: controller, at: controller };
      yield* routeFacts(place, [method], paths, handlers);
    }
  }
}

function orRoot(value: Value): string[] {
  const paths = pathsIn(value);
  return paths.length > 0 ? paths : [""];
}

function prefixesOf(method: string, path: string, { prefixes, excluded }: NestApp): readonly string[] {
  return excluded.some((it) => ["ALL", method].includes(it.method) && it.pattern.test(path)) ? [""] : prefixes;
}

function versionSegments(stated: Value, { versioning }: NestApp): string[] {
  const versions = itemsOf(stated.length > 0 ? stated : (versioning?.byDefault ?? []));
  if (!versioning || versions.length === 0) return [""];
  return versions.flatMap((atom) =>
    atom.kind === "library" && atom.name === "VERSION_NEUTRAL"
      ? [""]
      : pathsIn([atom]).map((it) => versioning.prefix + it),
  );
}

function enhancers(symbol: CodeSymbol, code: Code): Runnable[] {
  return Object.entries(ENHANCERS).flatMap(([decorator, hook]) =>
    nestDecorators(code, symbol, decorator)
      .flatMap((call) => Array.from({ length: call.argCount }, (_, index) => symbolsIn(call.arg(index))).flat())
      .flatMap((self) =>
        code.hierarchy.membersOf(self).flatMap((it) => (it.name === hook ? [{ symbol: it, self }] : [])),
      ),
  );
}
