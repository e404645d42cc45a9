/** Undefined where a condition asks what we cannot know, such as whether a file exists. */
type Truth = boolean | undefined;

const MAX_TOKENS = 1000;
const STRING_TEST = /\$\((\w+)\.(StartsWith|EndsWith|Contains)\(\s*['"`]?([^'"`()]*)['"`]?\s*\)\)/gi;
const TOKEN = /'[^']*'|[=!]=|\$\((?:[^()]|\([^()]*\))*\)|\w+\s*\((?:'[^']*'|[^()'])*\)|[\w.]+|\S/g;

/** Puts in properties, and the string tests that conditions apply to them. */
export function expandProperties(text: string, valueOf: (name: string) => string): string {
  return text
    .replace(STRING_TEST, (_, name: string, test: string, part: string) => {
      const value = valueOf(name.toLowerCase());
      return String(
        /^s/i.test(test) ? value.startsWith(part) : /^e/i.test(test) ? value.endsWith(part) : value.includes(part),
      );
    })
    .replace(/\$\((\w+)\)/g, (_, name: string) => valueOf(name.toLowerCase()));
}

/** An MSBuild condition whose properties have been expanded. */
export function conditionHolds(condition: string): Truth {
  // Keeps `and (` from reading as a call.
  const tokens =
    condition
      .toLowerCase()
      .replace(/\b(and|or)(?=\s*\()/g, "$1 +")
      .match(TOKEN)
      ?.filter((it) => it !== "+") ?? [];
  if (tokens.length > MAX_TOKENS) return undefined;
  let at = 0;

  function chain(operator: string, decides: boolean, operand: () => Truth): Truth {
    const truths = [operand()];
    while (tokens[at] === operator) {
      at += 1;
      truths.push(operand());
    }
    return truths.includes(decides) ? decides : truths.includes(undefined) ? undefined : !decides;
  }

  const either = (): Truth => chain("or", true, () => chain("and", false, term));

  function term(): Truth {
    const token = tokens[at++];
    if (token === "!" || token === "(") {
      const inner = token === "!" ? term() : either();
      if (token === "(") at += 1;
      return token === "!" && inner !== undefined ? !inner : inner;
    }
    const operator = tokens[at];
    if (operator !== "==" && operator !== "!=")
      return plain(token) === "true" || (plain(token) === "false" ? false : undefined);
    const sides = [plain(token), plain(tokens[at + 1])];
    at += 2;
    return sides.some((side) => side.includes("$(")) ? undefined : (sides[0] === sides[1]) === (operator === "==");
  }

  return tokens.length === 0 || either();
}

function plain(token: string = ""): string {
  return token.replaceAll("'", "").trim();
}
