// Clients whose runtime is too involved to follow, while each operation states its verb and path plainly.
// NSwag's and OpenAPI Generator's Angular clients call their library directly, and need nothing here.
import {
  type Call,
  type Code,
  type CodeSymbol,
  declaringType,
  type Effect,
  evaluate,
  memoize,
  orElse,
  type Plugin,
  property,
  text,
  unknown,
  type Value,
} from "../../plugin.ts";
import { request, underBase, VERBS, withPlaceholders, writtenOption } from "./addresses.ts";
import { isScript, mentions } from "./mentions.ts";

const GENERATORS =
  /openapi-generator|OpenAPI Generator|swagger code ?gen|swagger-typescript-api|openapi-typescript-codegen|@hey-api\/|ApiRequestOptions/i;
const RUNTIME_FILES = /(^|\/)(runtime|common|core\/(request|serverSentEvents\.gen)|client\/client(\.gen)?)\.[jt]s$/;
const OPERATION_IMPORTS = /core\/(request|BaseHttpRequest)\b/;

const generated = new WeakMap<object, boolean>();

export const generatedClients: Plugin = {
  name: "generated_client",
  sinks(code) {
    if (!mentions(code, GENERATORS)) return [];
    const localsOf = memoize((holder: CodeSymbol) => [...code.body(holder).writes.values()].flat());
    const local = (call: Call, name: string): Value =>
      localsOf(call.holder)
        .filter((write) => write.to.kind === "local" && write.to.name === name && write.property === undefined)
        .flatMap((write) => evaluate(write.value, { frame: call.env.frame, point: write }));
    return [
      { names: ["request", ...VERBS], read: (call) => described(code, call) },
      { names: ["URL", "parse"], read: (call) => parameterCreator(call, local) },
    ];
  },
};

/** The shared part of such a client. Its own request stands for the operations', which are read instead. */
export function isGeneratedRuntime(symbol: CodeSymbol): boolean {
  const isShared = RUNTIME_FILES.test(symbol.file.source.path) || declaringType(symbol)?.name === "HttpClient";
  return isShared && isGenerated(symbol);
}

function isGenerated({ file }: CodeSymbol): boolean {
  const { text: source } = file.source;
  const known = generated.get(file) ?? (isScript(file) && (GENERATORS.test(source) || OPERATION_IMPORTS.test(source)));
  generated.set(file, known);
  return known;
}

/** `this.request({ path, method })`, `request(config, { url, method })` and `client.get({ url })` */
function described(code: Code, call: Call): Effect[] {
  if (!isGenerated(call.holder) || isGeneratedRuntime(call.holder) || call.expr.kind !== "call") return [];
  const options = call.arg(call.arg(0).some(isOperation) ? 0 : 1);
  const written = options.filter(isOperation);
  if (written.length === 0) return [];
  const path = orElse(own(written, "url", call), own(written, "path", call));
  const method = call.name === "request" ? own(written, "method", call) : text(call.name);
  return method.length > 0 ? [request(method, underBase(baseOf(code, call), withPlaceholders(path)))] : [];
}

function isOperation(atom: Value[number]): boolean {
  return atom.kind === "object" && atom.names().some((name) => name === "url" || name === "path");
}

/** Without what the caller's options, spread over it, could replace. */
function own(options: Value, name: string, call: Call): Value {
  return writtenOption(options, name, call).filter(({ kind }) => kind === "text");
}

/** OpenAPI Generator's axios client parses `localVarPath` in a function that returns the request's parts. */
function parameterCreator(call: Call, local: (call: Call, name: string) => Value): Effect[] {
  const [first] = call.expr.kind === "call" || call.expr.kind === "new" ? call.expr.args : [];
  if (first?.kind !== "local" || first.name !== "localVarPath" || !isGenerated(call.holder)) return [];
  const method = own(local(call, "localVarRequestOptions"), "method", call);
  return [request(method, underBase(unknown("basePath"), withPlaceholders(call.arg(0))))];
}

/** The base is set at run time. The generated default, where there is one, still tells the service and base path. */
function baseOf(code: Code, call: Call): Value {
  const config =
    call.argCount > 1
      ? property(
          call.arg(0).filter(({ kind }) => kind === "object"),
          "BASE",
          call,
        )
      : [];
  const defaults = code.symbols.files
    .filter((file) => file.project === call.holder.file.project && file.source.path === runtimeBeside(call))
    .flatMap((file) => code.symbols.get(file.bound.declarations[0]?.exports?.BASE_PATH) ?? [])
    .flatMap((symbol) => code.valueOf(symbol));
  return [...[...config, ...defaults].filter(({ kind }) => kind === "text"), ...unknown("basePath")];
}

function runtimeBeside({ holder }: Call): string {
  return holder.file.source.path.replace(/[^/]+\/[^/]+$/, "runtime.ts");
}
