import type { ImportFile } from "../../../../../schemas/imports.ts";
import type { ApiOperation, DroppedPath, OpenApiFacts } from "../../../../../schemas/openapi-facts.ts";
import { UserError } from "../../../../../schemas/user-error.ts";
import { followReferences, type Located } from "./follow-references.ts";
import { parseTree } from "./parse-tree.ts";
import { readServers, swaggerServer } from "./read-servers.ts";

const METHOD = /^(get|put|post|delete|options|head|patch|trace|query)$/;
const VERSION_PARAMETER = /\bname["']?: {0,20}["']?(x-)?(api|ms)[-_]?version\b/i;
const MAX_OPERATIONS = 50_000;
const MAX_PATH_LENGTH = 2000;
const LOOKED_FOR = 'Looked for "openapi": "3.x" or "swagger": "2.0", and "paths" with operations.';

export function readOpenApi(file: ImportFile): OpenApiFacts {
  const document = parseTree(file);
  const top = document.root.parts();
  const isSwagger = /^2(\.|$)/.test(top.get("swagger")?.text ?? "");
  if (!isSwagger && !/^3(\.|$)/.test(top.get("openapi")?.text ?? ""))
    throw new UserError(`${file.name} is not an OpenAPI 3 or Swagger 2 document.`, LOOKED_FOR);
  const follow = followReferences(document);
  const shared = (isSwagger ? undefined : readServers(top.get("servers"))) ?? [swaggerServer(document.root)];
  const operations: ApiOperation[] = [];
  const dropped: DroppedPath[] = [];
  const files = new Map([[file.name, document.text]]);

  function drop(path: string, { tree, within }: Located, reason: string): void {
    files.set(within.file.name, within.text);
    dropped.push({
      file: within.file.name,
      line: within.positionAt(tree.start).line,
      path: path.slice(0, 200),
      reason,
    });
  }

  function fieldsOf(path: string, object: Located): ReadonlyMap<string, Located> {
    const { fields, fault } = follow(object);
    if (fault) drop(path, object, fault);
    return fields;
  }

  function readPath(written: string, item: Located): void {
    if (!written.startsWith("/") || written.length > MAX_PATH_LENGTH) return drop(written, item, "not_a_path");
    // Some generators tell the operations of one path apart by a query or a fragment, and gateways write `{proxy+}`.
    const path = written.replace(/\{\?[^]*|(?<!\{[^{}]*)[?#][^]*/, "").replace(/\{(\w+)[+*]\}$/, "{*$1}");
    const fields = fieldsOf(path, item);
    const inherited = readServers(fields.get("servers")?.tree) ?? shared;
    for (const [method, operation] of operationsIn(fields)) {
      if (operations.length >= MAX_OPERATIONS)
        throw new UserError(`${file.name} has more than ${MAX_OPERATIONS} operations.`, "Split the document.");
      const { tree, within } = operation;
      const own = follow(operation).fields;
      files.set(within.file.name, within.text);
      operations.push({
        file: within.file.name,
        ...within.positionAt(tree.start),
        endLine: within.positionAt(Math.max(tree.start, tree.end - 1)).line,
        method,
        path,
        operationId: own.get("operationId")?.tree.text?.slice(0, MAX_PATH_LENGTH),
        servers: readServers(own.get("servers")?.tree) ?? inherited,
      });
    }
  }

  for (const section of ["paths", "x-ms-paths"]) {
    const tree = top.get(section);
    for (const [path, item] of tree ? fieldsOf(section, { tree, within: document }) : [])
      if (!path.startsWith("x-")) readPath(path, item);
  }
  for (const [name, tree] of top.get("webhooks")?.parts() ?? []) drop(name, { tree, within: document }, "webhook");
  if (operations.length + dropped.length === 0) throw new UserError(`${file.name} has no operation.`, LOOKED_FOR);
  return {
    operations,
    dropped,
    files: [...files].map(([name, text]) => ({ name, text })),
    hasVersionParameter: [...files.values()].some((text) => VERSION_PARAMETER.test(text)),
  };
}

function* operationsIn(item: ReadonlyMap<string, Located>): Iterable<[string, Located]> {
  for (const [key, field] of item) {
    if (METHOD.test(key)) yield [key.toUpperCase(), field];
    if (key === "x-amazon-apigateway-any-method") yield ["ANY", field];
    if (key !== "additionalOperations") continue;
    for (const [method, tree] of field.tree.parts())
      if (/^[\w-]{1,30}$/.test(method)) yield [method.toUpperCase(), { tree, within: field.within }];
  }
}
