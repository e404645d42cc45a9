import { closest } from "fastest-levenshtein";
import { findNodeAtLocation, getNodeValue, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { z } from "zod";
import { Config, CONFIG_VERSION } from "../../schemas/config.ts";
import { UserError } from "../../schemas/user-error.ts";
import { readSettings } from "./read-settings.ts";

interface Fault {
  readonly path: readonly PropertyKey[];
  readonly cause: string;
  readonly fix: string;
}

const MAX_MEGABYTES = 5;
const SEE_DOCS = "docs/configuration.md in the throughline package describes every key.";

export function readConfig(file: string): Config {
  const text = readSettings(
    file,
    "configuration file",
    MAX_MEGABYTES,
    "Check the path, or write one with `throughline init`.",
  );
  const placeOf = (offset = 0): string => `${file}:${text.slice(0, offset).split("\n").length}`;
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const what = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
    throw new UserError(
      `${placeOf(errors[0].offset)}: not valid JSON (${what.toLowerCase()}).`,
      "Correct that line. Comments and trailing commas are allowed.",
    );
  }
  if (!tree) return {};
  const version: unknown = findNodeAtLocation(tree, ["version"])?.value;
  if (typeof version === "number" && version > CONFIG_VERSION) {
    throw new UserError(
      `${file} is in format ${version}, and this throughline reads format ${CONFIG_VERSION}.`,
      "Upgrade throughline.",
    );
  }
  const result = Config.safeParse(getNodeValue(tree), { error: unknownKeyMessage });
  if (result.success) return result.data;
  const { path, cause, fix } = faultOf(result.error.issues, []);
  const location = path.filter((step) => typeof step !== "symbol");
  const node = findNodeAtLocation(tree, location) ?? findNodeAtLocation(tree, location.slice(0, -1));
  throw new UserError(`${placeOf(node?.offset)}: ${cause}.`, fix);
}

/** Only here is the schema at hand, and with it the keys that would be right. */
function unknownKeyMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== "unrecognized_keys" || !(issue.inst instanceof z.ZodObject)) return undefined;
  const known = Object.keys(issue.inst.shape).filter((key) => key !== "$schema");
  return `Did you mean "${closest(issue.keys[0] ?? "", known)}"? The keys here are ${known.join(", ")}.`;
}

function faultOf(issues: readonly z.core.$ZodIssue[], above: readonly PropertyKey[]): Fault {
  // A misspelt key also causes complaints about the key that it should have been.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const path = [...above, ...(issue?.path ?? [])];
  if (issue?.code === "invalid_union") return faultOf(issue.errors.at(-1) ?? [], path);
  if (issue?.code === "unrecognized_keys") {
    const full = [...path, issue.keys[0] ?? ""];
    return { path: full, cause: `unknown key "${z.core.toDotPath(full)}"`, fix: issue.message };
  }
  const subject = path.length > 0 ? `"${z.core.toDotPath(path)}"` : "the file";
  return { path, cause: `${subject}: ${issue?.message.replace(/^Invalid input: /, "")}`, fix: SEE_DOCS };
}
