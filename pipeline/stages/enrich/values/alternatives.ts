import { cut, joinTemplates, lengthOf, type Template, templateText } from "./template.ts";
import type { Atom, Value } from "./value.ts";

export type TextAtom = Extract<Atom, { kind: "text" }>;

const MAX_ALTERNATIVES = 32;
/** The characters that one concatenation may go over, in all its alternatives. Each part counts for some too. */
const MAX_WORK = 10_000_000;
const WORK_OF_A_PART = 100;

/** Joins alternatives without repeats. Past the limit, the rest become one unknown. */
export function union(values: readonly Value[]): Value {
  // `flat` is many times slower, and this is the evaluator's commonest step.
  const atoms: Atom[] = [];
  for (const value of values) for (const atom of value) atoms.push(atom);
  if (atoms.length < 2) return atoms;
  const distinct = new Map<unknown, Atom>();
  for (const atom of atoms) {
    const key = identityOf(atom);
    const twin = distinct.get(key);
    distinct.set(key, twin?.when ? under(twin, common(twin.when, atom.when)) : (twin ?? atom));
  }
  const kept = [...distinct.values()];
  if (kept.length <= MAX_ALTERNATIVES) return kept;
  return [...kept.slice(0, MAX_ALTERNATIVES - 1), { kind: "unknown", label: "", open: false }];
}

function identityOf(atom: Atom): unknown {
  if (atom.patches) return atom;
  if (atom.kind === "constant") return atom.value;
  if (atom.kind !== "text" && atom.kind !== "unknown") return atom;
  let key: string = atom.kind;
  for (const part of templateOf(atom)) key += typeof part === "string" ? part : `\0${part.open}${part.label}\0`;
  return key;
}

/** Most atoms are texts, and a spread over atoms of every shape is slow. */
function under(atom: Atom, when: readonly string[] | undefined): Atom {
  return atom.kind === "text" && !atom.patches ? { kind: "text", template: atom.template, when } : { ...atom, when };
}

export function onlyWhen(value: Value, tests: readonly string[] | undefined): Value {
  if (!tests?.length) return value;
  return value.filter((atom) => agree(atom.when, tests)).map((atom) => under(atom, both(atom.when, tests)));
}

export function agree(first: readonly string[] | undefined, second: readonly string[] | undefined): boolean {
  return !first?.some((test) => second?.includes((test.startsWith("+") ? "-" : "+") + test.slice(1)));
}

function common(first: readonly string[], second: readonly string[] | undefined): readonly string[] {
  const held = new Set(second);
  return first.filter((test) => held.has(test));
}

function both(first?: readonly string[], second?: readonly string[]): readonly string[] | undefined {
  return first && second ? [...new Set([...first, ...second])] : (first ?? second);
}

export function isNull(atom: Atom): boolean {
  return atom.kind === "constant" && atom.value === null;
}

function templateOf(atom: Atom): Template {
  switch (atom.kind) {
    case "text":
      return atom.template;
    case "constant":
      return atom.value === null ? [] : [String(atom.value)];
    case "unknown":
      return [{ label: atom.label, open: atom.open }];
    case "library":
      return [{ label: atom.name, open: false }];
    default:
      return [{ label: "", open: false }];
  }
}

/** The value as strings. Null counts only where it is all there is: code checks for it in ways that we cannot follow. */
export function asText(value: Value): TextAtom[] {
  const present = value.filter((atom) => !isNull(atom));
  return present.map((atom) => ({ kind: "text", template: templateOf(atom), when: atom.when }));
}

export function concat(values: readonly Value[]): Value {
  let joined: Value = [{ kind: "text", template: [], when: undefined }];
  let work = 0;
  for (const value of values) {
    const heads = asText(joined);
    const tails = asText(value);
    if (tails.length === 0) tails.push({ kind: "text", template: [{ label: "", open: false }] });
    for (const { template } of heads) work += (lengthOf(template) + WORK_OF_A_PART) * tails.length;
    if (work > MAX_WORK) return heads.map(({ template, when }) => ({ kind: "text", template: cut(template), when }));
    joined = union(heads.map((head) => extend(head, tails)));
  }
  return joined;
}

function extend(head: TextAtom, tails: readonly TextAtom[]): Value {
  // Every optional parameter of a query string would double the alternatives, and no route depends on one.
  if (endsInQuery(head.template)) return [head];
  return tails
    .filter((tail) => agree(head.when, tail.when))
    .map((tail) => ({
      kind: "text",
      template: joinTemplates(head.template, tail.template),
      when: both(head.when, tail.when),
    }));
}

function endsInQuery(template: Template): boolean {
  const holds = (pattern: RegExp): boolean => template.some((part) => typeof part === "string" && pattern.test(part));
  return !holds(/\s/) && holds(/[?&]/);
}

/** The alternatives that are whole strings. */
export function stringsOf(value: Value): string[] {
  return value.flatMap((atom) => (atom.kind === "text" && isWhole(atom.template) ? [templateText(atom.template)] : []));
}

export function isWhole(template: Template): boolean {
  return template.every((part) => typeof part === "string");
}

export function isOpenValue(value: Value): boolean {
  return value.some((atom) =>
    atom.kind === "text"
      ? atom.template.some((part) => typeof part !== "string" && part.open)
      : "open" in atom && atom.open,
  );
}
