// Routes of libraries whose routers are values that mount each other.
import {
  alteredCall,
  type Call,
  type Code,
  evaluate,
  type Fact,
  groupBy,
  HOLE,
  isOpenValue,
  itemsOf,
  perRow,
  type Runnable,
  stringsOf,
} from "../../plugin.ts";
import { joinPaths } from "../common/route-paths.ts";
import { handlersFrom, handlersIn } from "./handlers-in.ts";
import { knownPrefix, pathsIn, routeFacts, VERBS } from "./route-facts.ts";
import { isSameRouter, type Router, type RouterLibrary, routersIn } from "./routers-in.ts";
import { isLibraryMethod, receiverOf, usesLibrary } from "./uses-library.ts";

interface Placement {
  readonly prefix: string;
  readonly middleware: readonly Runnable[];
}

interface Mount extends Placement {
  readonly parent: Router;
  readonly child: Router;
}

const MAX_DEPTH = 12;

export function* mountedRoutes(library: RouterLibrary, code: Code): Iterable<Fact> {
  if (!usesLibrary(code, library.packages, ...library.makers)) return;
  const seen = (...names: readonly string[]): Call[] =>
    code
      .calls(...names)
      .filter((call) => isLibraryMethod(call) && call.argCount > 0)
      .filter((call) => library.mounts.includes(call.name) || mayTakeHandler(call))
      .flatMap((call) => code.contexts(call, (it) => needsCaller(it, library, code)));
  const mounts = groupBy(
    seen(...library.mounts).flatMap((call) => mountsOf(call, library, code)),
    ({ child }) => child.origin[0],
  );

  function placementsOf(router: Router, path: readonly Mount[]): Placement[] {
    const above = (mounts.get(router.origin[0]) ?? []).filter(
      (mount) => !path.includes(mount) && path.length < MAX_DEPTH && isSameRouter(mount.child, router, code),
    );
    if (above.length === 0) return [{ prefix: "", middleware: [] }];
    return above.flatMap((mount) =>
      placementsOf(mount.parent, [...path, mount]).map(({ prefix, middleware }) => ({
        prefix: joinPaths(prefix, mount.parent.base, mount.prefix),
        middleware: [...middleware, ...mount.middleware],
      })),
    );
  }

  const named = seen(...VERBS, ...library.chains.filter((name) => name === "on"))
    .filter((call) => receiversOf(call, library, code).length > 0)
    .flatMap(perRow);
  const computed = computedVerbs(library, code);
  for (const { holder, at } of computed.filter(({ name }) => name === ""))
    yield { kind: "gap", holder, at, gap: { kind: "route", name: "{} {}", reason: "route_not_fixed" } };
  for (const call of [...named, ...computed.filter(({ name }) => VERBS.includes(name))]) {
    const start = call.name === "on" ? 1 : 0;
    const verbs = start > 0 ? stringsOf(itemsOf(call.arg(0))) : [call.name];
    for (const router of receiversOf(call, library, code)) {
      const hasPath = call.argCount > start + 1 && (isText(call, start) || !router.isNarrowed);
      const paths = hasPath ? pathsIn(call.arg(start)) : router.isNarrowed ? [""] : previousPaths(call);
      const handlers = handlersFrom(call, hasPath ? start + 1 : start, code);
      for (const { prefix: written, middleware } of placementsOf(router, [])) {
        const { prefix, gaps } = knownPrefix(written, call);
        yield* gaps;
        const whole = paths.map((path) => joinPaths(prefix, router.base, path));
        yield* routeFacts(call, verbs, whole, handlers.length > 0 ? [...middleware, ...handlers] : []);
      }
      if (isLoose(router, mounts.has(router.origin[0]))) {
        const gap = {
          kind: "route",
          name: `${verbs.join("|").toUpperCase()} ${joinPaths(router.base, paths[0] ?? "").replaceAll(HOLE, "{}")}`,
        } as const;
        yield { kind: "gap", holder: call.holder, at: call.at, gap: { ...gap, reason: "mount_not_found" } };
      }
    }
  }
}

/** `app[row.method](row.path, row.handler)`, as a call of each verb. The name is empty where the code does not fix it. */
function computedVerbs(library: RouterLibrary, code: Code): Call[] {
  return code.calls("").flatMap((start) => {
    const callee = start.expr.kind === "call" && start.argCount > 1 ? start.expr.callee : undefined;
    if (callee?.kind !== "index" || start.holder.file.isDotnet) return [];
    const onRouter = (call: Call): Call => alteredCall(call, { receiver: () => evaluate(callee.on, call.env) });
    return code
      .contexts(start, (call) => needsCaller(onRouter(call), library, code))
      .filter((call) => routersIn(onRouter(call).receiver(), library, code).length > 0)
      .flatMap(perRow)
      .flatMap((call) => {
        const verbs = stringsOf(evaluate(callee.key, call.env));
        return (verbs.length > 0 ? verbs : [""]).map((name) => Object.assign(onRouter(call), { name }));
      });
  });
}

/** A router that is no application serves nothing until it is mounted, perhaps under a prefix. */
function isLoose({ origin: [made] }: Router, isMounted: boolean): boolean {
  if (!made) return true;
  const name = made.kind === "new" ? made.type.name : made.kind === "call" && "name" in made.callee && made.callee.name;
  return name === "Router" && !isMounted;
}

/** `map.get(key)` and `app.get("env")` take none. */
function mayTakeHandler(call: Call): boolean {
  return call.argCount > 1 || (receiverOf(call.expr)?.kind !== "local" && !isText(call, 0)) || isNarrowedLocal(call);
}

function isNarrowedLocal(call: Call): boolean {
  return !isText(call, 0) && call.receiver().some((atom) => atom.kind === "library" && atom.name === "route");
}

function isText(call: Call, index: number): boolean {
  return itemsOf(call.arg(index)).some((atom) => atom.kind === "text");
}

function needsCaller(call: Call, library: RouterLibrary, code: Code): boolean {
  if (isOpenValue(call.receiver())) return true;
  if (routersIn(call.receiver(), library, code).length === 0) return false;
  return Array.from({ length: call.argCount }, (_, index) => call.arg(index)).some(isOpenValue);
}

/** In Hono, a verb without a path repeats that of the call before it. */
function previousPaths(call: Call): string[] {
  return call.receiver().flatMap((atom) => {
    if (atom.kind !== "library" || !atom.call || !VERBS.includes(atom.name)) return ["/"];
    return isText(atom.call, 0) ? pathsIn(atom.call.arg(0)) : previousPaths(atom.call);
  });
}

function receiversOf(call: Call, library: RouterLibrary, code: Code): Router[] {
  const routers = routersIn(call.receiver(), library, code);
  if (routers.length > 0) return routers;
  let base = "";
  let isNarrowed: true | undefined;
  let on = receiverOf(call.expr);
  for (; on?.kind === "call" && on.callee.kind === "name"; on = on.callee.on) {
    if (on.callee.name !== library.narrows) {
      if (library.chains.includes(on.callee.name) || library.mounts.includes(on.callee.name)) continue;
      return [];
    }
    [base, isNarrowed] = [joinPaths(pathsIn(evaluate(on.args[0], call.env))[0] ?? "", base), true];
  }
  if (on?.kind !== "local" && on?.kind !== "name") return [];
  const { type } = on;
  const isTyped = type && library.types.includes(type.name) && library.packages.test(type.library ?? "");
  // Loaders that `require` every file of a folder hand each the application.
  const isHanded =
    !type &&
    /^(app|router)$/.test(on.name) &&
    call.receiver().every((atom) => atom.kind === "unknown") &&
    call.holder.file.project.packages.some((it) => library.packages.test(it)) &&
    (isNarrowed === true || pathsIn(call.arg(0)).some((path) => path.startsWith("/")));
  return isTyped || isHanded ? [{ origin: [], base, isNarrowed }] : [];
}

function mountsOf(call: Call, library: RouterLibrary, code: Code): Mount[] {
  const parents = receiversOf(call, library, code);
  if (parents.length === 0) return [];
  const args = Array.from({ length: call.argCount }, (_, index) => call.arg(index));
  const rows = tableRows(call, code);
  if (rows.length > 0) return rows.flatMap((row) => mountsAmong(row, parents, call, library, code));
  return mountsAmong(args, parents, call, library, code);
}

type Row = readonly ReturnType<Call["arg"]>[];

/** `list.forEach((it) => app.use(it.path, it.router))` keeps each path with its own router. */
function tableRows(call: Call, code: Code): Row[] {
  const args = call.expr.kind === "call" ? call.expr.args : [];
  const { writes } = code.body(call.holder);
  const reads = args.map((arg) => {
    const read = arg.kind === "local" ? writes.get(arg.slot)?.[0]?.value : arg;
    return read?.kind === "name" && read.on ? { name: read.name, on: read.on } : undefined;
  });
  const [first, last] = [reads[0], reads.at(-1)];
  if (args.length < 2 || !first || !last || JSON.stringify(first.on) !== JSON.stringify(last.on)) return [];
  return evaluate(first.on, call.env).flatMap((row) =>
    row.kind === "object" ? [reads.map((read, index) => (read ? row.get(read.name) : call.arg(index)))] : [],
  );
}

function mountsAmong(args: Row, parents: readonly Router[], call: Call, library: RouterLibrary, code: Code): Mount[] {
  const first = itemsOf(args[0] ?? []);
  const isPath = first.some(({ kind }) => kind === "text") || (args.length > 1 && first.every(isUnknownPath));
  const prefixes = isPath ? pathsIn(first) : [""];
  const written = call.expr.kind === "call" ? call.expr.args : [];
  const middleware: Runnable[] = [];
  const mounts: Mount[] = [];
  for (const [index, arg] of args.entries()) {
    if (isPath && index === 0) continue;
    const children = routersIn(itemsOf(arg), library, code);
    if (children.length === 0) middleware.push(...handlersIn(arg, written[index], call, code));
    for (const child of children)
      for (const parent of parents)
        for (const prefix of prefixes) mounts.push({ parent, child, prefix, middleware: [...middleware] });
  }
  return mounts;
}

/** A setting, as against the result of a call, which is middleware. */
function isUnknownPath(atom: Row[number][number]): boolean {
  return atom.kind === "unknown"
    ? /path|prefix|url|base|root/i.test(atom.label)
    : atom.kind === "library" && atom.on?.().some((it) => it.kind === "library" && it.name === "env") === true;
}
