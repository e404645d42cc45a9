import type { DeclarationFact, ParameterFact, TypeSyntax } from "../../../../schemas/csharp-facts.ts";

export function typeText(syntax: TypeSyntax | undefined, qualified = false): string {
  switch (syntax?.kind) {
    case undefined:
      return "";
    case "keyword":
      return syntax.name;
    case "array":
      return `${typeText(syntax.of, qualified)}[]`;
    case "nullable":
      return `${typeText(syntax.of, qualified)}?`;
    case "tuple":
      return `(${listText(syntax.items, qualified)})`;
    case "named": {
      const qualifier = qualified && syntax.on ? `${typeText(syntax.on, true)}.` : "";
      return qualifier + syntax.name + (syntax.args ? `<${listText(syntax.args, qualified)}>` : "");
    }
  }
}

function listText(types: readonly TypeSyntax[], qualified: boolean): string {
  return types.map((it) => typeText(it, qualified)).join(",");
}

/** As in an id: `int,out string`. */
export function parameterTypes(parameters: readonly ParameterFact[], qualified: boolean): string {
  const prefix = ({ modifier }: ParameterFact): string =>
    modifier === "ref" || modifier === "out" || modifier === "in" ? `${modifier} ` : "";
  return parameters.map((it) => prefix(it) + typeText(it.type, qualified)).join(",");
}

/** For people: `Task<Order> Find(int id)`. */
export function describeSignature({ name, type, typeParameters, parameters }: DeclarationFact): string {
  const generics = typeParameters?.length ? `<${typeParameters.map((it) => it.name).join(", ")}>` : "";
  const list = parameters?.map(describeParameter);
  return `${typeText(type)} ${name}${generics}${list ? `(${list.join(", ")})` : ""}`.trim();
}

function describeParameter({ modifier, type, name }: ParameterFact): string {
  return spaced(spaced(modifier ?? "", typeText(type)), name);
}

function spaced(first: string, second: string): string {
  return first && second ? `${first} ${second}` : first || second;
}
