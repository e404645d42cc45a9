import { run } from "../../../../pipeline/stages/extract/csharp/worker-entry.ts";
import type {
  ArgumentSyntax,
  DeclarationFact,
  MemberFact,
  NamespaceFact,
  ParameterFact,
  PatternSyntax,
  Syntax,
  TypeFact,
  TypeSyntax,
} from "../../../../schemas/csharp-facts.ts";

export const factsOf = (text: string) => run({ text, defines: [] });

const spaced = (...parts: unknown[]) => parts.filter(Boolean).join(" ");
const angled = (types?: readonly TypeSyntax[]) => (types ? `<${types.map(printType).join(", ")}>` : "");
const list = (items: readonly (Syntax | undefined)[], separator = ", ") => items.map(print).join(separator);
const args = (items: readonly ArgumentSyntax[]) =>
  items.map((it) => spaced(it.name && `${it.name}:`, it.byReference && "ref", print(it.value))).join(", ");
const parameters = (items?: readonly ParameterFact[]) =>
  items
    ? `(${items.map((it) => spaced(it.modifier, printType(it.type), it.name, it.default && `= ${print(it.default)}`)).join(", ")})`
    : "";

function printType(type: TypeSyntax | undefined): string {
  if (!type) return "";
  if (type.kind === "named") return `${type.on ? `${printType(type.on)}.` : ""}${type.name}${angled(type.args)}`;
  if (type.kind === "keyword") return type.name;
  if (type.kind === "tuple") return `(${type.items.map((it, at) => spaced(printType(it), type.names[at])).join(", ")})`;
  return printType(type.of) + (type.kind === "array" ? "[]" : "?");
}

function printPattern(pattern: PatternSyntax | undefined): string {
  if (!pattern) return "_";
  const each = (items: readonly PatternSyntax[]) => items.map(printPattern).join(", ");
  const { operator, operands, positions, properties, elements } = pattern;
  if (operands) return `${operator}(${each(operands)})`;
  const text = spaced(
    pattern.isSlice && "..",
    operator,
    pattern.type && `:${printType(pattern.type)}`,
    print(pattern.value),
    positions?.length && `(${each(positions)})`,
    properties?.length && `{${properties.map((it) => `${print(it.path)}: ${printPattern(it.pattern)}`).join(", ")}}`,
    elements && `[${each(elements)}]`,
    print(pattern.variable),
  );
  return text || "_";
}

/** On one line, with every operation in parentheses. A new variable is `%name:Type`. */
export function print(syntax: Syntax | undefined): string {
  if (!syntax) return "";
  switch (syntax.kind) {
    case "name":
      return `${syntax.on ? print(syntax.on) + (syntax.isConditional ? "?." : ".") : ""}${syntax.name}${angled(syntax.args)}`;
    case "keyword":
      return syntax.name;
    case "literal":
      return JSON.stringify(syntax.value) + (/^(string|int|bool|null)$/.test(syntax.type) ? "" : `:${syntax.type}`);
    case "call":
      return `${print(syntax.callee)}(${args(syntax.args)})`;
    case "index":
      return `${print(syntax.on)}[${args(syntax.args)}]`;
    case "new":
      return `new ${printType(syntax.type)}(${args(syntax.args)})${syntax.init ? `{${list(syntax.init)}}` : ""}`;
    case "assign":
    case "binary":
      return `(${print(syntax.left)} ${syntax.operator} ${print(syntax.right)})`;
    case "unary":
      return `(${syntax.operator} ${print(syntax.value)})`;
    case "cast":
      return `cast<${printType(syntax.type)}>(${print(syntax.value)})`;
    case "is":
      return `(${print(syntax.value)} is ${printPattern(syntax.pattern)})`;
    case "if":
      return `if(${list([syntax.test, syntax.whenTrue, syntax.whenFalse].filter(Boolean))})`;
    case "declare":
      return `%${syntax.name}${syntax.type ? `:${printType(syntax.type)}` : ""}`;
    case "function":
      return spaced(
        syntax.isAsync && "async",
        printType(syntax.returns),
        `${syntax.name ?? "fn"}${parameters(syntax.parameters)}`,
        print(syntax.body),
      );
    case "block":
    case "sequence":
      return `${syntax.optional ? "?" : ""}{${list(syntax.items, "; ")}}`;
    case "switch": {
      const arms = syntax.arms.map(({ cases, body }) => {
        const labels = cases.map((it) => spaced(printPattern(it.pattern), it.when && `when ${print(it.when)}`));
        return `${labels.join(" | ")} => ${print(body)}`;
      });
      return `switch(${print(syntax.value)}; ${arms.join("; ")})`;
    }
    case "query":
      return `query(${syntax.clauses.map((it) => spaced(it.clause, printType(it.type), it.variable, list(it.values), it.into)).join("; ")})`;
    case "foreach":
      return `foreach(${list([syntax.variable, syntax.source, syntax.body])})`;
    case "with":
      return `with(${list([syntax.value, ...syntax.init])})`;
    case "tuple":
    case "anonymous":
      return `${syntax.kind}(${args(syntax.items)})`;
    case "array":
      return `array<${printType(syntax.type)}>(${list(syntax.items)})`;
    case "typeof":
    case "default":
      return `${syntax.kind}(${printType(syntax.type)})`;
    default:
      if ("items" in syntax) return `${syntax.kind}(${list(syntax.items)})`;
      return "value" in syntax ? `${syntax.kind}(${print(syntax.value)})` : syntax.kind;
  }
}

function printHead(it: DeclarationFact & { kind: string }) {
  const attributes = it.attributes?.map((each) => `[${printType(each.type)}]`) ?? [];
  const generics = it.typeParameters?.map((each) => [each.name, ...each.constraints.map(printType)].join(":"));
  const name = `${it.name}${generics?.length ? `<${generics.join(", ")}>` : ""}${parameters(it.parameters)}`;
  return spaced(...attributes, ...it.modifiers, it.kind, printType(it.type), name);
}

function printMember(it: MemberFact) {
  return spaced(
    printHead(it),
    it.implements && `of ${printType(it.implements)}`,
    it.receiver && `on ${printType(it.receiver.type)}`,
    it.chain && `${it.chain.on}(${args(it.chain.args)})`,
    print(it.body),
    it.value && `= ${print(it.value)}`,
  );
}

function printDeclaredType(it: TypeFact): string[] {
  const inside = [...it.members.map(printMember), ...it.types.flatMap(printDeclaredType)];
  return [
    spaced(printHead(it), ...it.bases.map((base) => `: ${printType(base)}`)),
    ...inside.map((line) => `  ${line}`),
  ];
}

/** A line for each using, namespace, type and member. */
export function outline({ name, usings, namespaces, types }: NamespaceFact): string[] {
  return [
    ...(name ? [`namespace ${name}`] : []),
    ...usings.map((it) =>
      spaced(it.isGlobal && "global", "using", it.isStatic && "static", it.alias, printType(it.target)),
    ),
    ...types.flatMap(printDeclaredType),
    ...namespaces.flatMap(outline),
  ];
}
