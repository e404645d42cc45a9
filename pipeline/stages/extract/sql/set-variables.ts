import type { Token } from "../../../text/sql/tokenize.ts";

const SETVAR = /^:setvar\s+(\w+)\s+"?([\p{L}\p{N}_ .-]+)/iu;

/**
 * Puts the values of a script's `:setvar` lines into its names, as SQLCMD does. Strings stay as they are, since a value
 * may be a secret, and so does a variable that is set elsewhere or to several values.
 */
export function setVariables(tokens: readonly Token[], commands: readonly string[]): readonly Token[] {
  const values = new Map<string, string | undefined>();
  for (const command of commands) {
    const [, name, written] = SETVAR.exec(command) ?? [];
    if (name === undefined || written === undefined) continue;
    const [key, value] = [name.toLowerCase(), written.replace(/--.*/, "").trim()];
    values.set(key, values.has(key) && values.get(key) !== value ? undefined : value);
  }
  if (values.size === 0) return tokens;
  return tokens.map((token, at) => {
    const isName = token.kind === "quoted" || token.kind === "word";
    // A bare variable after `=` is a value.
    if (!isName || !token.text.includes("$(") || (tokens[at - 1]?.key === "=" && tokens[at + 1]?.key !== "."))
      return token;
    return {
      ...token,
      text: token.text.replace(/\$\((\w+)\)/g, (use, name: string) => values.get(name.toLowerCase()) ?? use),
    };
  });
}
