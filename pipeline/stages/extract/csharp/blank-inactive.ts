const DIRECTIVE = /^\s*#\s*(if|elif|else|endif|define|undef)\b(.*)$/;

export function hasConditionals(text: string): boolean {
  return text.includes("#") && /^[ \t]*#[ \t]*(if|define|undef)\b/m.test(text);
}

/** Empties conditional directives and the lines that they switch off, keeping line numbers. */
export function blankInactive(text: string, defines: readonly string[]): string {
  if (!hasConditionals(text)) return text;
  const symbols = new Set([...defines, "true"]);
  const open: { active: boolean; taken: boolean }[] = [];
  return text
    .split("\n")
    .map((line) => {
      const isActive = open.at(-1)?.active ?? true;
      const [, directive, rest = ""] = DIRECTIVE.exec(line) ?? [];
      if (!directive) return isActive ? line : "";
      const argument = rest.replace(/\/\/.*/, "").trim();
      // No branch is taken inside one that is switched off.
      if (directive === "if") open.push({ active: false, taken: !isActive });
      const region = open.at(-1);
      if (directive === "endif") open.pop();
      else if (directive === "define" && isActive) symbols.add(argument);
      else if (directive === "undef" && isActive) symbols.delete(argument);
      else if (region && directive !== "define" && directive !== "undef") {
        region.active = !region.taken && (directive === "else" || holds(argument, symbols));
        region.taken ||= region.active;
      }
      return "";
    })
    .join("\n");
}

const LEVELS = [["||"], ["&&"], ["==", "!="]];

function holds(condition: string, symbols: ReadonlySet<string>): boolean {
  const tokens: string[] = condition.match(/\w+|&&|\|\||[=!]=|[!()]/g) ?? [];
  function read(level: number): boolean {
    const operators = LEVELS[level];
    if (!operators) {
      const token = tokens.shift() ?? "";
      if (token === "!") return !read(level);
      if (token !== "(") return symbols.has(token);
      const inner = read(0);
      tokens.shift();
      return inner;
    }
    let value = read(level + 1);
    while (operators.includes(tokens[0] ?? "")) {
      const operator = tokens.shift();
      const right = read(level + 1);
      if (operator === "||") value ||= right;
      else if (operator === "&&") value &&= right;
      else value = (value === right) === (operator === "==");
    }
    return value;
  }
  return read(0);
}
