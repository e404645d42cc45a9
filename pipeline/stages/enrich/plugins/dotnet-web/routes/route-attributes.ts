import {
  type Call,
  type Code,
  type CodeSymbol,
  evaluate,
  isNull,
  itemsOf,
  orElse,
  property,
  stringsOf,
  type Value,
} from "../../../plugin.ts";
import { constructorChain } from "../constructor-chain.ts";

const VERBS = ["Get", "Post", "Put", "Delete", "Patch", "Head", "Options"];
const PROVIDERS = ["Route", "AcceptVerbs", "HttpMethod", "IRouteTemplateProvider", "IActionHttpMethodProvider"];

/** What one attribute says about routing. */
interface Routing {
  readonly methods: readonly string[];
  readonly templates: readonly string[];
  /** It has a template that the code does not fix. */
  readonly isUnknown: boolean;
}

/** The first of these symbols that has any routing attribute decides, as an override does over its base. */
export function routingsOf(nearestFirst: readonly CodeSymbol[], code: Code): Routing[] {
  const names = [...PROVIDERS, ...VERBS.map((verb) => `Http${verb}`)];
  return nearest(nearestFirst, code, ...names).map((attribute) => routingOf(attribute, code));
}

export function nearest(nearestFirst: readonly CodeSymbol[], code: Code, ...names: string[]): Call[] {
  return nearestFirst.map((it) => code.attributes(it, ...names)).find((found) => found.length > 0) ?? [];
}

/** The first argument that the library's attribute gets. */
export function textOf(attribute: Call | undefined, code: Code): string | undefined {
  return attribute && stringsOf(constructorChain(attribute, code).base?.arg(0) ?? [])[0];
}

/** A property that is set in the attribute, as in `Route = "edit"`. */
export function namedArgument(attribute: Call, name: string): Value {
  return attribute.arg(attribute.argCount, name);
}

function routingOf(attribute: Call, code: Code): Routing {
  const { target } = attribute;
  const is = (name: string): boolean =>
    target ? code.derivesFrom(target, `${name}Attribute`) : attribute.name === name;
  const own = (name: string): Value =>
    orElse(namedArgument(attribute, name), property(evaluate(attribute.expr, attribute.env), name, attribute));
  const chain = constructorChain(attribute, code);
  const { base } = chain;
  const given = is("AcceptVerbs")
    ? [...own("Route"), ...chain.assigned("Route")]
    : (base?.arg(is("HttpMethod") ? 1 : 0, "template") ?? []);
  const template = (own("Template").length > 0 ? own("Template") : given).filter((atom) => !isNull(atom));
  const templates = stringsOf(template);
  const listed = is("AcceptVerbs") ? argumentsOf(base) : is("HttpMethod") ? (base?.arg(0) ?? []) : own("HttpMethods");
  const methods = [...VERBS.filter((verb) => is(`Http${verb}`)).map((verb) => verb.toUpperCase()), ...verbsIn(listed)];
  return { methods, templates, isUnknown: template.length > 0 && templates.length === 0 };
}

/** `HttpVerbs.Get | HttpVerbs.Post` is read by its operands. */
function argumentsOf(call: Call | undefined): Value {
  if (!call || !("args" in call.expr)) return [];
  const { args, names } = call.expr;
  const operands = args.filter((_, index) => !names?.[index]);
  for (const operand of operands) if (operand.kind === "other") operands.push(...operand.items);
  return operands.flatMap((operand) => evaluate(operand, call.env));
}

/** Verbs written as strings or as the library's constants. */
export function verbsIn(value: Value): string[] {
  return itemsOf(value)
    .flatMap((atom) => (atom.kind === "library" && VERBS.includes(atom.name) ? [atom.name] : stringsOf([atom])))
    .map((verb) => verb.toUpperCase());
}
