import { concat, text, unknown, type Value } from "../../../plugin.ts";

/** An address from a template whose `{name}` parts are filled at run time. */
export function withHoles(template: string): Value {
  return concat(template.split(/\{([^{}]*)\}/).map((part, index) => (index % 2 === 0 ? text(part) : unknown(part))));
}
