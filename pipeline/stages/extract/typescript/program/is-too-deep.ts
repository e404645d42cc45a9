import { ts } from "../compiler.js";

const MAX_DEPTH = 1000;
/** Generated code adds up thousands of strings, which cost little stack and make one flat expression. */
const ADDENDS_IN_A_LEVEL = 5;

/** The checker binds all of a project at once and by recursion, so one deep file would take the others with it. */
export function isTooDeep(node: ts.Node, depth: number = 0): boolean {
  // A level takes a character or more, which spares the walk nearly every node.
  if (depth + node.end - node.pos <= MAX_DEPTH) return false;
  let [rest, level] = [node, depth];
  for (; ts.isBinaryExpression(rest) && rest.operatorToken.kind === ts.SyntaxKind.PlusToken; rest = rest.left) {
    level += 1 / ADDENDS_IN_A_LEVEL;
    if (isTooDeep(rest.right, level + 1)) return true;
  }
  return level > MAX_DEPTH || ts.forEachChild(rest, (child) => isTooDeep(child, level + 1)) === true;
}
