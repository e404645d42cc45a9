import { CssSelector, SelectorMatcher } from "@angular/compiler";
import type { ts } from "../../compiler.js";
import type { Resolver } from "../../resolve/create-resolver.ts";
import { classesIn, type Decorated, textOf } from "./read-decorated.ts";
import { type Ports, readPorts } from "./read-ports.ts";

export interface Directive extends Decorated, Ports {
  readonly exportAs: readonly string[];
  /** The attributes that its selector names. */
  readonly attributes: readonly string[];
}

/** What one component's markup can name. */
export interface TemplateScope {
  readonly directives: (element: CssSelector) => Directive[];
  readonly pipe: (name: string) => Decorated | undefined;
}

/**
 * A component sees what it imports, or what its module declares and imports. Where neither is in sight, it sees
 * whatever has a selector or name that no other class has.
 */
export function templateScopes(resolver: Resolver, all: readonly Decorated[]): (owner: Decorated) => TemplateScope {
  const byNode = new Map<ts.Node, Decorated>(all.map((it) => [it.node, it]));
  // Every component of a module asks for the same lists.
  const lists = new Map<ts.Expression | undefined, Decorated[]>();
  const listedBy = (owner: Decorated, key: string): Decorated[] => {
    const list = owner.options.get(key);
    const listed = lists.get(list) ?? classesIn(resolver, list).flatMap((node) => byNode.get(node) ?? []);
    lists.set(list, listed);
    return listed;
  };
  const labelOf = ({ kind, options }: Decorated): string | undefined =>
    textOf(resolver, options.get(kind === "Pipe" ? "name" : "selector"));

  const matcher = new SelectorMatcher<Directive>();
  const modules = new Map<Decorated, Decorated[]>();
  const byLabel = new Map<string | undefined, Decorated[]>();
  for (const it of all) {
    const label = labelOf(it);
    byLabel.set(label, [...(byLabel.get(label) ?? []), it]);
    for (const declared of listedBy(it, "declarations")) modules.set(declared, [...(modules.get(declared) ?? []), it]);
    const selectors = it.kind === "Pipe" || !label ? [] : parseSelector(label);
    if (selectors.length === 0) continue;
    matcher.addSelectables(selectors, {
      ...it,
      ...readPorts(resolver, it.node),
      exportAs: textOf(resolver, it.options.get("exportAs"))?.split(/\s*,\s*/) ?? [],
      attributes: selectors.flatMap(({ attrs }) => attrs.filter((_, index) => index % 2 === 0)),
    });
  }
  const unique = new Set([...byLabel.values()].flatMap((group) => (group.length === 1 ? group : [])).map(nodeOf));

  function visibleTo(owner: Decorated): ReadonlySet<ts.Node> {
    const standalone = owner.options.get("standalone")?.getText() === "true" || owner.options.has("imports");
    const homes = standalone ? [owner] : modules.get(owner);
    if (!homes) return unique;
    const seen = new Set(homes.flatMap((home) => [...listedBy(home, "declarations"), ...listedBy(home, "imports")]));
    for (const it of seen) for (const exported of listedBy(it, "exports")) seen.add(exported);
    return new Set([owner, ...seen].map(nodeOf));
  }

  return (owner) => {
    const visible = visibleTo(owner);
    return {
      directives(element) {
        const found = new Set<Directive>();
        matcher.match(element, (_, directive) => found.add(directive));
        return [...found].filter(({ node }) => visible.has(node));
      },
      pipe: (name) => byLabel.get(name)?.findLast(({ kind, node }) => kind === "Pipe" && visible.has(node)),
    };
  };
}

function nodeOf({ node }: Decorated): ts.Node {
  return node;
}

/** A selector that Angular rejects matches nothing. */
function parseSelector(text: string): CssSelector[] {
  try {
    return CssSelector.parse(text);
  } catch {
    return [];
  }
}
