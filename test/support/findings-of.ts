import { enrich } from "../../pipeline/stages/enrich/enrich.ts";
import { reachability } from "../../pipeline/stages/reachability/reachability.ts";
import type { Config } from "../../schemas/config.ts";
import type { FindingRule } from "../../schemas/finding.ts";
import { bind, estateOf, type Files } from "./estate.ts";

/** One rule's findings in an inline estate, each also as `severity confidence: message`. */
export async function findingsOf(rule: FindingRule, files: Files, config: Config = {}) {
  const bound = await bind(files, config);
  const { graph } = enrich(estateOf(files, config), bound, config);
  const rows = reachability(graph, bound, config).filter((finding) => finding.rule === rule);
  return {
    rows,
    lines: rows.map(({ severity, confidence, message }) => `${severity} ${confidence}: ${message}`),
    places: rows.map(({ file, line }) => `${graph.files[file]!.path}:${line}`),
  };
}

export const WEB_PROJECT = { "api/Api.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web" />' };

export const controller = (name: string, members: string) =>
  `[Route("api/${name.toLowerCase()}")] public class ${name}Controller : ControllerBase {\n${members}\n}\n`;

/** A package whose entry file runs the given statements. */
export const client = (code: string) => ({ "web/package.json": '{ "main": "main.ts" }', "web/main.ts": code });
