import type { Expr } from "../../../../../schemas/expression.ts";
import {
  type Code,
  type CodeSymbol,
  type Fact,
  groupBy,
  isClass,
  type Plugin,
  type Registration,
  stringsOf,
  symbolsIn,
  type Value,
} from "../../plugin.ts";
import { listedBy, nestDecorators } from "./nest-modules.ts";
import { returnedIn } from "./returned-in.ts";

const MANAGED = ["Injectable", "Controller", "Module", "Catch", "Resolver", "WebSocketGateway", "Processor"];
const LIFECYCLE = /^(onModule(Init|Destroy)|onApplication(Bootstrap|Shutdown)|beforeApplicationShutdown)$/;
/** The method that Nest calls, by the interface, base class or decorator that says so. */
const HOOKS: Readonly<Record<string, RegExp>> = {
  CanActivate: /^canActivate$/,
  NestInterceptor: /^intercept$/,
  PipeTransform: /^transform$/,
  NestMiddleware: /^(use|resolve)$/,
  NestModule: /^configure$/,
  Catch: /^catch$/,
  PassportStrategy: /^validate$/,
  AuthGuard: /^(canActivate|handleRequest|getRequest)$/,
  WebSocketGateway: /^(afterInit|handleConnection|handleDisconnect)$/,
  WorkerHost: /^process$/,
};
const JOBS = ["Cron", "Interval", "Timeout", "Process"];
const LISTENERS = [
  "MessagePattern",
  "EventPattern",
  "SubscribeMessage",
  "GrpcMethod",
  "Query",
  "Mutation",
  "ResolveField",
  "Subscription",
];

export const nestProviders: Plugin = { name: "nest_providers", registrations, declare: roots };

function* registrations(code: Code): Iterable<Registration> {
  const providers = code.classes.flatMap((module) => listedBy(module, "providers", code));
  if (providers.length === 0) return;
  const injected = groupBy(injections(code), ({ token }) => token);
  for (const provider of providers) {
    if (provider.kind !== "object" || provider.expr.kind !== "object") continue;
    const provided = provider.get("provide");
    const written = provider.expr.properties.find(({ name }) => name === "provide")?.value;
    const services = [
      ...symbolsIn(provided).filter(isClass),
      ...(injected.get(tokenOf(written, provided)) ?? []).map(({ service }) => service),
    ];
    const made = ["useClass", "useExisting", "useValue"].flatMap((key) => provider.get(key));
    for (const implementation of symbolsIn([...made, ...returnedIn(provider.get("useFactory"), code)]).filter(isClass))
      for (const service of services) yield { service, implementation };
  }
}

/** The type that each `@Inject(token)` is declared to have. */
function injections(code: Code): { token: string; service: CodeSymbol }[] {
  return code.classes.flatMap(({ members }) =>
    members.flatMap((member) => {
      const service = code.symbols.get(member.type?.symbol);
      if (!service) return [];
      return nestDecorators(code, member, "Inject").flatMap((call) => {
        const token = tokenOf(call.expr.kind === "new" ? call.expr.args[0] : undefined, call.arg(0));
        return token ? [{ token, service }] : [];
      });
    }),
  );
}

/** A string is the same token wherever it is written; a `Symbol()` is known by the constant that holds it. */
function tokenOf(written: Expr | undefined, value: Value): string {
  return stringsOf(value)[0] ?? (written?.kind === "name" ? (written.target ?? "") : "");
}

function* roots(code: Code): Iterable<Fact> {
  for (const type of code.classes) {
    if (nestDecorators(code, type, ...MANAGED).length === 0) continue;
    const marks = [...code.hierarchy.supertypes(type), ...(type.attributes ?? []).map((it) => it.type)];
    const hooks = Object.entries(HOOKS).flatMap(([mark, hook]) =>
      marks.some(({ name }) => name === mark) ? [hook] : [],
    );
    for (const symbol of code.hierarchy.membersOf(type)) {
      const isHook = [LIFECYCLE, ...hooks].some((hook) => hook.test(symbol.name));
      if (nestDecorators(code, symbol, ...JOBS).length > 0) yield { kind: "root", symbol, reason: "job" };
      else if (isHook || nestDecorators(code, symbol, ...LISTENERS).length > 0)
        yield { kind: "root", symbol, reason: "framework" };
    }
  }
}
