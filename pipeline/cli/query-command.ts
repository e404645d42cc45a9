import { Option, type Command } from "commander";
import { z } from "zod";
import type { Query } from "../query/query.ts";
import { wholeNumber } from "./whole-number.ts";

type Field = z.core.JSONSchema.JSONSchema;

interface QueryCommand {
  readonly command: Command;
  /** What was given, under the query's own names. */
  readonly inputOf: () => Record<string, unknown>;
}

/** A command whose arguments, flags and help are drawn from a query's input. The caller adds the action. */
export function addQueryCommand(
  parent: Command,
  name: string,
  { description, example, input }: Pick<Query<unknown, unknown>, "description" | "example" | "input">,
  optionalArgument?: string,
): QueryCommand {
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: "input" });
  const command = parent.command(hyphenated(name)).summary(description.replace(/\. .*/, ".")).description(description);
  const positional = [...new Set(optionalArgument === undefined ? required : [...required, optionalArgument])];
  const options = new Map<string, Option>();
  for (const [key, field] of Object.entries(properties)) {
    if (typeof field === "boolean") continue;
    if (key === optionalArgument) command.argument(`[${key}]`, helpOf(field));
    else if (required.includes(key)) command.argument(`<${key}${listIn(field) ? "..." : ""}>`, helpOf(field));
    else options.set(key, optionFor(key, field));
  }
  for (const option of options.values()) command.addOption(option);
  const words = [...(parent.parent ? [parent.name()] : []), command.name(), ...asWords(example, positional)];
  command.addHelpText("after", `\nExample:\n  throughline ${words.join(" ")}`);
  return {
    command,
    inputOf: () =>
      Object.fromEntries([
        ...positional.map((key, index): [string, unknown] => [key, command.processedArgs[index]]),
        ...[...options].map(([key, option]): [string, unknown] => [
          key,
          command.getOptionValue(option.attributeName()),
        ]),
      ]),
  };
}

function optionFor(key: string, field: Field): Option {
  const help = helpOf(field);
  if (field.type === "boolean") return new Option(`--${hyphenated(key)}`, help);
  const list = listIn(field);
  if (list) {
    const choices = list.enum ? `; one or more, with commas: ${list.enum.join(", ")}` : "";
    return new Option(`--${hyphenated(key)} <list>`, `${help}${choices}`).argParser(
      (text, earlier: string[] | undefined) => [...(earlier ?? []), ...text.split(",")],
    );
  }
  const isNumber = field.type === "integer";
  const option = new Option(`--${hyphenated(key)} <${isNumber ? "n" : hyphenated(key)}>`, help);
  if (field.default !== undefined) option.default(field.default);
  if (field.enum) option.choices(field.enum.map(String));
  return isNumber ? option.argParser(wholeNumber) : option;
}

/** A query describes its input in sentences, for MCP. A command's help has clauses, as commander's own does. */
function helpOf({ description = "" }: Field): string {
  return description
    .replace(/\.$/, "")
    .split(/\. (?=[A-Z`])/)
    .map((sentence) => sentence.replace(/^[A-Z](?![A-Z])/, (capital) => capital.toLowerCase()))
    .join("; ");
}

/** The items' schema, where a field can take several. */
function listIn(field: Field): Field | undefined {
  const items = [field, ...(field.anyOf ?? [])].find(({ type }) => type === "array")?.items;
  return typeof items === "object" && !Array.isArray(items) ? items : undefined;
}

function asWords(example: Readonly<Record<string, string | number | boolean>>, required: readonly string[]): string[] {
  return Object.entries(example).flatMap(([key, value]) => {
    const word = /^[\w./:-]+$/.test(String(value)) ? String(value) : `"${value}"`;
    if (required.includes(key)) return [word];
    return value === true ? [`--${hyphenated(key)}`] : [`--${hyphenated(key)}`, word];
  });
}

function hyphenated(name: string): string {
  return name.replaceAll("_", "-").replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}
