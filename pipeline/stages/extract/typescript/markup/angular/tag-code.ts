import * as ng from "@angular/compiler";
import { type Code, placed } from "../generate-script.ts";
import { attributeCode, elementCode, isLinkAttribute } from "../scaffolding.ts";
import { expressionCode, localName, type View, withLocals } from "./expression-code.ts";
import type { Directive } from "./template-scopes.ts";

export type Tag = ng.TmplAstElement | ng.TmplAstTemplate;
type Attribute = ng.TmplAstBoundAttribute | ng.TmplAstTextAttribute;

/** The parser lends the template behind `*name` the attributes of the element inside it. */
function isShorthand(tag: Tag): tag is ng.TmplAstTemplate & { readonly tagName: null } {
  return tag instanceof ng.TmplAstTemplate && tag.tagName !== "ng-template";
}

export function attributesOf(tag: Tag): Attribute[] {
  return isShorthand(tag) ? tag.templateAttrs : [...tag.attributes, ...tag.inputs];
}

export function directivesOn(tag: Tag, view: View): Directive[] {
  return view.scope.directives(ng.createCssSelectorFromNode(tag));
}

/** One element for the tag, and one for each directive on it. `skipped` is an attribute that the caller evaluates. */
export function tagCode(tag: Tag, view: View, skipped?: Attribute): Code {
  const directives = directivesOn(tag, view);
  const attributes = attributesOf(tag);
  const events = isShorthand(tag) ? [] : tag.outputs;
  const component = directives.find(({ kind }) => kind === "Component");
  const start = tag.startSourceSpan.start.offset + 1;
  const named = (directive: Directive): Code => {
    const attribute = [...attributes, ...events].find(({ name }) => directive.attributes.includes(name));
    return placed(view.origin, attribute ? offsetOf(attribute) : start, view.nameOf(directive));
  };
  const members = (side: "inputs" | "outputs", port: Attribute | ng.TmplAstBoundEvent): Code[] =>
    directives.flatMap((directive) => {
      const member = directive[side].get(port.name);
      if (member === undefined || !/^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(member)) return [];
      return [[`$$instance(${view.nameOf(directive)}).`, placed(view.origin, offsetOf(port), member)]];
    });

  const values = attributes.flatMap((it): Code[] => {
    if (it === skipped) return [];
    if (it instanceof ng.TmplAstBoundAttribute) return [attributeCode(it.name, expressionCode(it.value, view))];
    const matters = isLinkAttribute(it.name) || directives.some(({ inputs }) => inputs.has(it.name));
    return matters ? [attributeCode(it.name, JSON.stringify(it.value))] : [];
  });
  const handlers = events.map((it) => attributeCode(`(${it.name})`, handlerCode(it, view, members("outputs", it)[0])));
  const plain = placed(view.origin, start, JSON.stringify(tag instanceof ng.TmplAstElement ? tag.name : "ng-template"));
  const all = [...values, ...handlers];
  return [
    component || all.length > 0 ? elementCode(component ? named(component) : plain, all) : [],
    directives.filter((it) => it !== component).map((it) => elementCode(named(it), [])),
    attributes
      .filter(isProperty)
      .flatMap((it) => members("inputs", it))
      .map((it) => [it, ";\n"]),
  ];
}

/** `[class.open]` and `[attr.open]` set no input named `open`. */
function isProperty(it: Attribute): boolean {
  return (
    it instanceof ng.TmplAstTextAttribute || it.type === ng.BindingType.Property || it.type === ng.BindingType.TwoWay
  );
}

function offsetOf({ keySpan, sourceSpan }: Attribute | ng.TmplAstBoundEvent): number {
  return (keySpan ?? sourceSpan).start.offset;
}

function handlerCode(event: ng.TmplAstBoundEvent, view: View, output: Code = "$$outside()"): Code {
  const name = localName("$event");
  const action = expressionCode(event.handler, withLocals(view, [{ name: "$event" }]));
  const rest = event.type === ng.ParsedEventType.TwoWay ? ` = ${name}` : "";
  return [placed(view.origin, offsetOf(event)), `$$handler((${name}) => { `, action, rest, "; }, ", output, ")"];
}
