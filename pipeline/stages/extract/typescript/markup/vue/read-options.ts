import { ts } from "../../compiler.js";
import { hasModifier, keyText, unwrap } from "../../symbols/syntax-shapes.ts";
import { type Code, type Edit, edited, type Origin } from "../generate-script.ts";
import { PLAIN_COMPONENT, SELF } from "../scaffolding.ts";
import type { Span } from "../script-code.ts";

export interface Options {
  /** The plain script, with its default export as the component. */
  readonly code: Code;
  /** What the rewritten script calls the component. */
  readonly owner: string;
  /** The values in `components`, by their keys. */
  readonly components: ReadonlyMap<string, ts.Expression>;
}

export const NO_OPTIONS: Options = { code: PLAIN_COMPONENT, owner: SELF, components: new Map() };

export function readOptions(origin: Origin, span: Span, script: ts.SourceFile): Options {
  const rewritten = (edits: readonly Edit[]): Code => [edited(origin, span.start, span.end, edits), "\n;"];
  const edit = (start: number, end: number, code: Code): Edit => ({
    start: span.start + start,
    end: span.start + end,
    code,
  });
  const type = script.statements
    .filter(ts.isClassDeclaration)
    .find((it) => hasModifier(it, ts.SyntaxKind.DefaultKeyword));
  if (type?.name) {
    const [decorator] = ts.getDecorators(type) ?? [];
    return {
      code: rewritten([]),
      owner: type.name.text,
      components: componentsOf(decorator && literalIn(decorator.expression)),
    };
  }
  const exported = script.statements.find(ts.isExportAssignment);
  if (!exported) return { ...NO_OPTIONS, code: [rewritten([]), PLAIN_COMPONENT] };

  const literal = literalIn(exported.expression);
  const value = literal ?? exported.expression;
  const spreads = ["methods", "computed"].flatMap((key) => propertiesOf(literal, key).filter(ts.isSpreadAssignment));
  const calls = spreads.map(({ expression }) => expression).filter(ts.isCallExpression);
  const code = rewritten([
    edit(exported.getStart(), value.getStart(), `const ${SELF} = $$component(`),
    ...calls.flatMap((it) => [
      edit(it.pos, it.pos, "$$mapped("),
      edit(it.end, it.end, `, ${JSON.stringify(mappedNames(it))})`),
    ]),
    edit(value.end, exported.end, `); export default ${SELF};`),
  ]);
  return { code, owner: SELF, components: componentsOf(literal) };
}

/** The members that `...mapGetters([...])` and its like add. Left untyped, the spread would hide all the others. */
function mappedNames({ arguments: args }: ts.CallExpression): string[] {
  const list = args.at(-1);
  if (list && ts.isObjectLiteralExpression(list)) return list.properties.flatMap(({ name }) => keyText(name) ?? []);
  return list && ts.isArrayLiteralExpression(list)
    ? list.elements.filter(ts.isStringLiteralLike).map(({ text }) => text)
    : [];
}

/** Also inside `defineComponent(...)` and its like. */
function literalIn(node: ts.Expression): ts.ObjectLiteralExpression | undefined {
  const outer = unwrap(node);
  const value = ts.isCallExpression(outer) ? outer.arguments[0] : outer;
  return value && ts.isObjectLiteralExpression(value) ? value : undefined;
}

function propertiesOf(options: ts.ObjectLiteralExpression | undefined, key: string): ts.ObjectLiteralElementLike[] {
  const value = options?.properties.filter(ts.isPropertyAssignment).find(({ name }) => keyText(name) === key);
  return value && ts.isObjectLiteralExpression(value.initializer) ? [...value.initializer.properties] : [];
}

function componentsOf(options: ts.ObjectLiteralExpression | undefined): Options["components"] {
  return new Map(
    propertiesOf(options, "components").flatMap((it) => {
      const value = ts.isPropertyAssignment(it) ? it.initializer : ts.isShorthandPropertyAssignment(it) && it.name;
      return value ? [[keyText(it.name) ?? "", value] as const] : [];
    }),
  );
}
