import { type Code, type CodeSymbol, type Fact, type Plugin, type Registration, symbolsIn } from "../../plugin.ts";
import { componentLinks } from "../common/component-links.ts";
import { angularDecorators, moduleList } from "./angular-decorators.ts";
import { angularProviders } from "./angular-providers.ts";
import { initialiserLinks } from "./initialiser-links.ts";

const HOOKS =
  /^(ng(On(Init|Changes|Destroy)|DoCheck|After(Content|View)(Init|Checked))|ionView(Will|Did)(Enter|Leave)|writeValue|registerOn(Change|Touched|ValidatorChange)|setDisabledState)$/;
const BOOTSTRAPS = ["bootstrapApplication", "bootstrapModule"];
// These find a component that is there already.
const LOOK_UPS = ["inject", "viewChild", "viewChildren", "contentChild", "contentChildren"];

export const angular: Plugin = {
  name: "angular",
  registrations: angularProviders,
  *declare(code) {
    for (const type of code.classes) {
      if (type.file.isDotnet || !type.attributes) continue;
      if (angularDecorators(type, ["Component", "Directive", "Pipe"], code).length > 0) yield* viewLinks(type, code);
      const started = symbolsIn(moduleList(type, "bootstrap", code));
      if (started.length > 0) yield* [type, ...started].map(rootOf);
    }
    for (const registration of angularProviders(code)) yield* lookAlikeLinks(registration, code);
    for (const call of code.calls(...BOOTSTRAPS)) {
      const isAngular = (it: CodeSymbol): boolean => angularDecorators(it, ["Component", "NgModule"], code).length > 0;
      if (!call.target) yield* symbolsIn(call.arg(0)).filter(isAngular).map(rootOf);
    }
    for (const { library, expr } of code.calls(...LOOK_UPS)) {
      const token = library === "@angular/core" && expr.kind === "call" ? expr.args[0] : undefined;
      if (token) yield { kind: "listing", expr: token };
    }
  },
};

function* viewLinks(type: CodeSymbol, code: Code): Iterable<Fact> {
  yield* componentLinks(type, HOOKS, code);
  yield* initialiserLinks(type, code);
  const validates = code.derivesFrom(type, "Validator", "AsyncValidator");
  for (const member of code.hierarchy.membersOf(type)) {
    if (angularDecorators(member, ["HostListener"], code).length > 0 || (validates && member.name === "validate"))
      yield { kind: "link", from: type, to: member, self: type, relation: "calls" };
  }
}

/** A provided class needs only the shape of the service. Without `implements`, dispatch does not find it. */
function lookAlikeLinks({ service, implementation }: Registration, { hierarchy }: Code): Fact[] {
  if (hierarchy.subtypes(service).includes(implementation)) return [];
  const members = hierarchy.membersOf(implementation);
  const wanted = service.members.filter(({ body, value, isStatic }) => !body && !value && !isStatic);
  const pairs = wanted.map((from) => ({ from, to: members.find(({ name }) => name === from.name) }));
  if (pairs.some(({ to }) => !to)) return [];
  return pairs.flatMap(({ from, to }): Fact[] =>
    to?.body ? [{ kind: "link", from, to, self: implementation, relation: "dispatches", confidence: "inferred" }] : [],
  );
}

function rootOf(symbol: CodeSymbol): Fact {
  return { kind: "root", symbol, reason: "framework" };
}
