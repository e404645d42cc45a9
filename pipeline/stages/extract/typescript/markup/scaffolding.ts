import { ts } from "../compiler.js";
import { type Code, listed, type Origin, placed } from "./generate-script.ts";
import { isScaffolding } from "./written-place.ts";

/** The functions that rewritten markup calls. They carry types for the checker, and leave no call in a body. */
export const SCAFFOLDING = `
interface $$Outside { [name: string]: $$Outside; (...rest: any[]): $$Outside; [Symbol.iterator](): Iterator<$$Outside> }
type $$Class<T> = abstract new (...rest: any[]) => T;
type $$Later<S> = S extends PromiseLike<infer T> ? T
  : S extends { forEach(next: (value: infer T) => void): Promise<void> } ? T
  : S extends { subscribe(next: (value: infer T) => void): any } ? T : S;
declare function $$template<T>(owner: $$Class<T>, body: (this: T) => void): void;
declare function $$host<T>(owner: $$Class<T>, body: (this: T) => void): void;
declare function $$element(tag: any, attributes: object): void;
declare function $$instance<T>(type: $$Class<T>): T;
declare function $$outside(...parts: any[]): $$Outside;
declare function $$unknown(...parts: any[]): any;
declare function $$like<T>(value: T, ...parts: any[]): T;
declare function $$entries<T>(value: ReadonlyMap<any, T> | Record<string, T> | null | undefined, ...parts: any[]): { key: any; value: T }[];
declare function $$value<S>(source: S): $$Later<NonNullable<S>>;
declare function $$handler<S>(handle: (event: $$Later<S>) => void, output?: S): void;
`;

/** The name of the scaffolding function that a node calls, without its `$$`. */
export function scaffoldingCalled(node: ts.Node): string | undefined {
  if (!ts.isCallExpression(node) || !ts.isIdentifier(node.expression)) return undefined;
  const { text } = node.expression;
  return text.startsWith("$$") && isScaffolding(node.expression, node.getSourceFile()) ? text.slice(2) : undefined;
}

interface Extent {
  readonly origin: Origin;
  readonly start: number;
  readonly end: number;
}

/** A statement that declares a member of kind `template` of the class named `owner`. */
export function templateCode(name: "template" | "host", owner: string, extent: Extent, body: Code, self = ""): Code {
  const { origin, start, end } = extent;
  const last = Math.max(start, end - 1);
  return [";", placed(origin, start), `$$${name}(${owner}, function (${self}) {\n`, body, placed(origin, last), "});"];
}

export function elementCode(tag: Code, attributes: readonly Code[]): Code {
  return ["$$element(", tag, ", {", listed(attributes), "});\n"];
}

export function attributeCode(name: string, value: Code): Code {
  return [JSON.stringify(name), ": ", value];
}

/** Of a plain tag's fixed attributes, only these say where something leads. */
export function isLinkAttribute(name: string): boolean {
  return /^(?:href|action|formaction|method|routerLink|to)$/.test(name);
}

/** The variable that stands for a single-file component. */
export const SELF = "$$self";
export const PLAIN_COMPONENT = `const ${SELF} = $$component({}); export default ${SELF};\n`;

/** `shared` runs once and declares the component; `setup` runs for each instance. */
export function componentCode(origin: Origin, shared: Code, setup: Extent | undefined, instance: Code): Code {
  const marker = ["\n;", placed(origin, setup?.start ?? 0), "$$setup(", placed(origin, setup?.end ?? 0), ");\n"];
  return [placed(origin, 0), "\n", shared, marker, instance, placed(origin, origin.text.length - 1), "\n"];
}
