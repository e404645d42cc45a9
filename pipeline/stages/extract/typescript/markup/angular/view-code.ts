import * as ng from "@angular/compiler";
import type { Code } from "../generate-script.ts";
import { expressionCode, localName, type View, withLocals } from "./expression-code.ts";
import { attributesOf, directivesOn, type Tag, tagCode } from "./tag-code.ts";

type Variable = readonly [variable: ng.TmplAstVariable, value: Code];

const SUBJECT = "$$subject";

/** The statements of a template or block. Its references can be named before they are declared. */
export function viewCode(nodes: readonly ng.TmplAstNode[], outer: View, variables: readonly Variable[] = []): Code {
  const own = nodesOfView(nodes);
  const tags = own.filter(isTag);
  const view = withLocals(outer, [
    ...variables.map(([variable]) => variable),
    ...tags.flatMap((tag) => tag.references),
    ...own.filter((node) => node instanceof ng.TmplAstLetDeclaration),
  ]);
  return [
    variables.map(([{ name }, value]) => constant(name, value)),
    tags.map((tag) => tag.references.map((it) => constant(it.name, referenceCode(tag, it, view)))),
    own.map((node) => nodeCode(node, view)),
  ];
}

function isTag(node: ng.TmplAstNode): node is Tag {
  return node instanceof ng.TmplAstElement || node instanceof ng.TmplAstTemplate;
}

function nodesOfView(nodes: readonly ng.TmplAstNode[]): ng.TmplAstNode[] {
  return nodes.flatMap((node) =>
    node instanceof ng.TmplAstElement || node instanceof ng.TmplAstContent
      ? [node, ...nodesOfView(node.children)]
      : node,
  );
}

function constant(name: string, value: Code): Code {
  return [`const ${localName(name)} = `, value, ";\n"];
}

function referenceCode(tag: Tag, { value }: ng.TmplAstReference, view: View): Code {
  const target = directivesOn(tag, view).find((it) => (value ? it.exportAs.includes(value) : it.kind === "Component"));
  return target ? `$$instance(${view.nameOf(target)})` : "$$outside()";
}

function nodeCode(node: ng.TmplAstNode, view: View): Code {
  const code = (value: ng.AST): Code => expressionCode(value, view);
  const nested = (block: { readonly children: readonly ng.TmplAstNode[] } | null): Code =>
    block ? ["{\n", viewCode(block.children, view), "}\n"] : [];
  if (node instanceof ng.TmplAstElement) return tagCode(node, view);
  if (node instanceof ng.TmplAstTemplate) return embeddedCode(node, view);
  if (node instanceof ng.TmplAstBoundText) {
    const value = node.value instanceof ng.ASTWithSource ? node.value.ast : node.value;
    return (value instanceof ng.Interpolation ? value.expressions : [value]).map((it) => [code(it), ";\n"]);
  }
  if (node instanceof ng.TmplAstLetDeclaration) return constant(node.name, code(node.value));
  if (node instanceof ng.TmplAstIfBlock) {
    return node.branches.map(({ expression, expressionAlias: alias, children }) => {
      const body = viewCode(children, view, alias ? [[alias, SUBJECT]] : []);
      return conditional(expression ? code(expression) : "$$unknown()", body, alias !== null);
    });
  }
  if (node instanceof ng.TmplAstForLoopBlock) {
    const counters = node.contextVariables.map((it): Variable => [it, "$$outside()"]);
    const track = expressionCode(node.trackBy, withLocals(view, [node.item, ...node.contextVariables]));
    const body = viewCode(node.children, view, [[node.item, SUBJECT], ...counters]);
    return [loop(code(node.expression), [body, track, ";\n"]), nested(node.empty)];
  }
  if (node instanceof ng.TmplAstSwitchBlock) {
    const groups = node.groups.map((group) => [
      group.cases.map(({ expression }) => (expression ? ["case ", code(expression), ": "] : "default: ")),
      nested(group),
      "break;\n",
    ]);
    return ["switch (", code(node.expression), ") {\n", groups, "}\n"];
  }
  if (node instanceof ng.TmplAstDeferredBlock) {
    const conditions = [node.triggers, node.prefetchTriggers, node.hydrateTriggers].flatMap(({ when }) => when ?? []);
    return [
      conditions.map(({ value }) => [code(value), ";\n"]),
      [node, node.placeholder, node.loading, node.error].map(nested),
    ];
  }
  if (node instanceof ng.TmplAstIcu)
    return Object.values({ ...node.vars, ...node.placeholders }).map((it) => nodeCode(it, view));
  return [];
}

/** A structural directive that is named like `ngForOf`, `ngIf` or `ngrxLet` is taken to work like it. */
function embeddedCode(node: ng.TmplAstTemplate, view: View): Code {
  const bound = attributesOf(node).filter((it) => it instanceof ng.TmplAstBoundAttribute);
  const list = bound.find(({ name }) => name.endsWith("ForOf"));
  const subject = list ?? bound.find(({ name }) => /[a-z](?:If|Let)$/.test(name));
  const variables = node.variables.map((it): Variable => {
    const isSubject = ["", "$implicit", ...(list ? [] : [subject?.name])].includes(it.value);
    return [it, subject && isSubject ? SUBJECT : "$$unknown()"];
  });
  const body = viewCode(node.children, view, variables);
  if (!subject) return [tagCode(node, view), "{\n", body, "}\n"];
  const written = expressionCode(subject.value, view);
  // The directives of NgRx and RxAngular subscribe to what they are given.
  const value = /^(?:ng)?rx/.test(subject.name) ? ["$$value(", written, ")"] : written;
  return [tagCode(node, view, subject), list ? loop(value, body) : conditional(value, body, variables.length > 0)];
}

function loop(list: Code, body: Code): Code {
  return [`for (const ${SUBJECT} of `, list, "!) {\n", body, "}\n"];
}

/** A test that is not kept in a variable narrows the types that it names. */
function conditional(test: Code, body: Code, isKept: boolean): Code {
  return isKept
    ? [`{ const ${SUBJECT} = `, test, `; if (${SUBJECT}) {\n`, body, "}}\n"]
    : ["if (", test, ") {\n", body, "}\n"];
}
