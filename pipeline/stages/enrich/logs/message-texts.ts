import type { Expr, NameExpr } from "../../../../schemas/expression.ts";
import { maskSecrets } from "../../../sources/mask-secrets.ts";
import { VALUE } from "../../../text/logs/template.ts";
import type { CodeIndex } from "../code/code-index.ts";
import type { CodeSymbol } from "../code/code-symbol.ts";

const DEEPEST = 6;
const MOST_TEXTS = 8;
const MOST_STEPS = 400;
const LONGEST = 2000;

/**
 * What an expression can say, with `VALUE` for all that is known only at run time. It reads constants and locals, and
 * never a caller: the evaluator would cost far more, and turn a wrapper's one statement into many.
 */
export function messageTexts(code: CodeIndex, start: CodeSymbol, root: Expr): string[] {
  let steps = 0;

  function texts(expr: Expr | undefined, holder: CodeSymbol, depth: number): string[] {
    if (!expr || depth > DEEPEST || ++steps > MOST_STEPS) return [VALUE];
    const inner = (part: Expr | undefined): string[] => texts(part, holder, depth);
    switch (expr.kind) {
      case "literal":
        return [typeof expr.value === "string" ? expr.value : VALUE];
      case "concat":
        return [cut(expr.parts.map((part) => single(inner(part))).join(""))];
      case "if":
        return [...inner(expr.whenTrue), ...inner(expr.whenFalse)];
      case "operator":
        return expr.operator === "??" || expr.operator === "||" ? expr.operands.flatMap(inner) : [VALUE];
      case "object":
        return inner(expr.properties.find(({ name }) => name === "message" || name === "msg")?.value);
      case "local": {
        const writes = code.body(holder).writes.get(expr.slot) ?? [];
        if (writes.length === 0 || writes.some((it) => it.append ?? it.property !== undefined)) return [VALUE];
        const written = writes.flatMap(({ value }) => unlessSecret(expr.name, texts(value, holder, depth + 1)));
        return holder.parameters?.some(({ slot }) => slot === expr.slot) ? [...written, VALUE] : written;
      }
      case "name": {
        const constant = constantOf(code, expr);
        return constant ? unlessSecret(expr.name, texts(constant.value, constant.holder, depth + 1)) : [VALUE];
      }
      case "call": {
        const { callee, args } = expr;
        if (callee.kind !== "name" || callee.target || !/^format$/i.test(callee.name)) return [VALUE];
        const format = args.map((arg) => single(inner(arg))).find((text) => text !== VALUE) ?? VALUE;
        return [format.replace(callee.name === "Format" ? /\{\d+(?:[,:][^{}]{0,40})?\}/g : /%[sdifjoO]/g, VALUE)];
      }
      default:
        return [VALUE];
    }
  }

  return [...new Set(texts(root, start, 0).map(cut))].slice(0, MOST_TEXTS);
}

function constantOf(code: CodeIndex, { target, on, name }: NameExpr): { value: Expr; holder: CodeSymbol } | undefined {
  const symbol = code.symbols.get(target);
  if (symbol?.value) {
    // An instance's property is mostly a setting, and its initialiser only a default.
    const varies =
      code.writesTo(symbol).length > 0 || (symbol.kind === "property" && symbol.file.isDotnet && !symbol.isStatic);
    return varies ? undefined : { value: symbol.value, holder: symbol };
  }
  const table = on?.kind === "name" ? constantOf(code, on) : undefined;
  const value =
    table?.value.kind === "object" ? table.value.properties.find((it) => it.name === name)?.value : undefined;
  return table && value && { value, holder: table.holder };
}

/** In a template, a constant has lost the name that marks it as a secret. */
function unlessSecret(name: string, texts: readonly string[]): string[] {
  return texts.map((text) => {
    const declared = `${name} = ${JSON.stringify(text)}`;
    return text === VALUE || maskSecrets(declared) === declared ? text : VALUE;
  });
}

function single(texts: readonly string[]): string {
  return texts.length === 1 ? (texts[0] ?? VALUE) : VALUE;
}

function cut(text: string): string {
  // At a space, so that no part of a key is left to escape the mask.
  return text.length > LONGEST ? text.slice(0, text.lastIndexOf(" ", LONGEST) + 1) + VALUE : text;
}
