// Where C# is ambiguous, the grammar sometimes takes the reading that the compiler does not. These give the other.
import { field, type Node, operands } from "./node.ts";

const POSTFIX = ["conditional_access", "member_access", "invocation", "element_access", "postfix_unary"].map(
  (it) => `${it}_expression`,
);
const LOOSE =
  /^(binary|await|prefix_unary|cast|lambda|assignment|conditional|throw|range|is_pattern|is|as)_expression$|^(negated|and|or|constant|relational)_pattern$/;

/** By node type; each gets a node whose children are already repaired. */
export const REPAIRS: ReadonlyMap<string, (node: Node) => Node> = new Map([
  ...POSTFIX.map((type) => [type, tighten] as const),
  ["is_pattern_expression", endPattern],
  ["cast_expression", uncast],
  ["declaration_expression", multiply],
  ["binary_expression", restoreTypeArguments],
]);

function make(type: string, like: Node, children: Node[]): Node {
  return { type, field: like.field, isToken: false, start: like.start, end: like.end, children };
}

function token(type: string): Node {
  return { type, field: null, isToken: true, start: 0, end: 0, children: [] };
}

function as(name: string | null, node: Node): Node {
  return { ...node, field: name };
}

/** Replaces what a chain of accesses starts with. */
function mapHead(node: Node, replace: (head: Node) => Node | undefined): Node | undefined {
  const [first, ...rest] = node.children;
  if (!first || !POSTFIX.includes(node.type)) return replace(node);
  const head = mapHead(first, replace);
  return head && make(node.type, node, [as(first.field, head), ...rest]);
}

/** `a ?? b?.c` is not `(a ?? b)?.c`, nor is `a is B.C` `(a is B).C`. */
function tighten(access: Node): Node {
  const [loose, ...rest] = access.children;
  const operand = loose?.children.at(-1);
  if (!loose || !operand || !LOOSE.test(loose.type)) return access;
  const inner = tighten({ ...access, field: operand.field, children: [as(loose.field, operand), ...rest] });
  return { ...loose, field: access.field, end: access.end, children: [...loose.children.slice(0, -1), inner] };
}

/** `a is B && c` is not `a is (B && c)`. */
function endPattern(test: Node): Node {
  let pattern = test;
  for (let last = test.children.at(-1); last?.type.endsWith("_pattern"); last = last.children.at(-1)) pattern = last;
  const isLogical = (node: Node | undefined): node is Node =>
    node?.type === "binary_expression" && /^(&&|\|\||[=!]=)$/.test(node.children[1]?.type ?? "");
  const whole = pattern.children.at(-1);
  if (pattern === test || !isLogical(whole)) return test;
  let leftmost = whole;
  for (let next = whole.children[0]; isLogical(next); next = next.children[0]) leftmost = next;
  pattern.children.splice(-1, 1, ...leftmost.children.splice(0, 1, as("left", test)));
  return as(test.field, whole);
}

/** `(a) - b` and `(a.b)[0]` are no casts. */
function uncast(cast: Node): Node {
  const [name, value] = [field(cast, "type"), field(cast, "value")];
  if (!name || !value || (name.type !== "identifier" && name.type !== "qualified_name")) return cast;
  const inner = make("parenthesized_expression", cast, [token("("), name, token(")")]);
  const [sign, operand] = value.children;
  if (value.type === "prefix_unary_expression" && sign && operand && /^[-+*&^]$/.test(sign.type))
    return make("binary_expression", cast, [inner, sign, operand]);
  const indexed = mapHead(value, (head) => {
    if (head.type !== "collection_expression") return undefined;
    const keys = operands(head).map((key) => make("argument", key, [key]));
    return make("element_access_expression", cast, [
      inner,
      as("subscript", make("bracketed_argument_list", head, keys)),
    ]);
  });
  return indexed ? as(cast.field, indexed) : cast;
}

/** `f(a * b)` declares no pointer. */
function multiply(declaration: Node): Node {
  const [type, name] = declaration.children;
  const left = type?.type === "pointer_type" ? type.children[0] : undefined;
  if (!left || !name || left.type === "predefined_type") return declaration;
  return make("binary_expression", declaration, [left, token("*"), name]);
}

/** `F<T>(a)[0]` and `(I)new List<T> { }` are no comparisons. */
function restoreTypeArguments(greater: Node): Node {
  const [less, closing, right] = greater.children;
  if (closing?.type !== ">" || less?.type !== "binary_expression" || less.children[1]?.type !== "<") return greater;
  const [left, , argument] = less.children;
  const restored = left && argument && right && applyGeneric(left, argument, right);
  return restored ? as(greater.field, restored) : greater;
}

function applyGeneric(left: Node, argument: Node, right: Node): Node | undefined {
  const last = left.children.at(-1);
  if (last && LOOSE.test(left.type)) {
    const inner = applyGeneric(last, argument, right);
    return inner && make(left.type, left, [...left.children.slice(0, -1), as(last.field, inner)]);
  }
  const generic = withTypeArgument(left, argument);
  const isCreation = left.type === "object_creation_expression";
  return mapHead(right, (head) => {
    if (isCreation && head.type === "initializer_expression") return make(left.type, left, [...generic.children, head]);
    if (head.type !== "parenthesized_expression" && head.type !== "tuple_expression") return undefined;
    const values = operands(head).map((it) => (it.type === "argument" ? it : make("argument", it, [it])));
    const list = as("arguments", make("argument_list", head, values));
    return isCreation
      ? make(left.type, left, [...generic.children, list])
      : make("invocation_expression", left, [generic, list]);
  });
}

function withTypeArgument(node: Node, argument: Node): Node {
  const last = node.children.at(-1);
  if (last) return make(node.type, node, [...node.children.slice(0, -1), withTypeArgument(last, argument)]);
  return make("generic_name", node, [node, make("type_argument_list", argument, [argument])]);
}
