import * as ng from "@angular/compiler";
import { ts } from "../../compiler.js";
import type { Resolver } from "../../resolve/create-resolver.ts";
import { type Code, placed } from "../generate-script.ts";
import { elementCode } from "../scaffolding.ts";
import { expressionCode, localName, type View, withLocals } from "./expression-code.ts";
import { classesIn, type Decorated, decoratorsOf, optionsOf } from "./read-decorated.ts";

/** What a directive binds on the element that carries it: `host`, `hostDirectives` and decorated members. */
export function hostCode(resolver: Resolver, owner: Decorated, view: View): Code[] {
  const bindings = [...optionsOf(owner.options.get("host"))].flatMap(([key, value]): Code[] => {
    if (!/^[[(]/.test(key) || !ts.isStringLiteralLike(value)) return [];
    const parser = new ng.Parser(new ng.Lexer());
    const start = new ng.ParseLocation(new ng.ParseSourceFile("", ""), 0, 0, 0);
    const input = [value.text, new ng.ParseSourceSpan(start, start), value.getStart() + 1] as const;
    const parsed = key.startsWith("(") ? parser.parseAction(...input) : parser.parseBinding(...input);
    const code = expressionCode(parsed, withLocals(view, [{ name: "$event" }]));
    return [[`{ const ${localName("$event")} = $$outside(); `, code, "; }\n"]];
  });
  const members = owner.node.members.flatMap((member): Code[] => {
    const decorator = decoratorsOf(resolver, member).find(({ name }) => /^Host(?:Listener|Binding)$/.test(name));
    if (!decorator || !member.name || !ts.isIdentifier(member.name)) return [];
    const call = decorator.name === "HostListener" ? "($$outside())" : "";
    return [[placed(view.origin, decorator.node.getStart()), `this.${member.name.text}${call};\n`]];
  });
  const list = owner.options.get("hostDirectives");
  const directives = (list && ts.isArrayLiteralExpression(list) ? list.elements : []).flatMap((item) => {
    const name = optionsOf(item).get("directive") ?? item;
    const isOurs = classesIn(resolver, name).length > 0;
    return isOurs ? [elementCode([placed(view.origin, name.getStart()), name.getText()], [])] : [];
  });
  return [...bindings, ...members, ...directives];
}
