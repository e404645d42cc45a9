import {
  asText,
  type Call,
  concat,
  type Effect,
  orElse,
  type Plugin,
  property,
  text,
  typeNamesOf,
  unknown,
  type Value,
} from "../../../plugin.ts";
import { withHoles } from "./with-holes.ts";

const VERBS = ["Get", "Post", "Put", "Delete", "Patch"];
const NAMES = ["Execute", ...VERBS.flatMap((verb) => [verb, `Execute${verb}`, `${verb}Json`])];

export const restSharp: Plugin = {
  name: "restsharp",
  sinks: (code) =>
    code.calls("RestRequest", "RestClient").length > 0
      ? [{ names: NAMES.flatMap((name) => [name, `${name}Async`]), read: readCall }]
      : [],
};

function readCall(call: Call): Effect[] {
  if (call.target || !call.holder.file.isDotnet || !typeNamesOf(call).some((it) => /^I?RestClient$/.test(it)))
    return [];
  const verb = VERBS.find((it) => call.name.includes(it));
  const base = orElse(baseOf(call.receiver()), unknown(""));
  return created(call.arg(0)).map((request) => {
    const creation = request.kind === "library" ? request.call : undefined;
    const given = [...(creation?.arg(0) ?? []), ...(creation?.arg(1) ?? [])];
    const isText = request.kind === "text";
    const resource = isText
      ? [request]
      : orElse(property([request], "Resource", call), given.slice(0, creation?.arg(0).length));
    const named = [...(isText ? [] : property([request], "Method", call)), ...given.slice(creation?.arg(0).length)];
    const method = named.flatMap((atom) => (atom.kind === "library" ? text(atom.name) : [atom]));
    return {
      kind: "request",
      method: verb ? text(verb) : orElse(method, text("GET")),
      url: concat([base, text("/"), withSegments(resource)]),
    };
  });
}

/** Goes back through `AddJsonBody` and the like, which return the request. */
function created(value: Value): Value {
  return value.flatMap((atom) =>
    atom.kind === "library" && atom.name.startsWith("Add") && atom.on ? created(atom.on()) : [atom],
  );
}

function baseOf(client: Value): Value {
  return client.flatMap((atom) => {
    if (atom.kind === "text") return [atom];
    return atom.kind === "library" && /^RestClient(Options)?$/.test(atom.name) ? baseOf(atom.call?.arg(0) ?? []) : [];
  });
}

function withSegments(resource: Value): Value {
  return asText(resource).flatMap((atom) =>
    concat(atom.template.map((part) => (typeof part === "string" ? withHoles(part) : [{ ...atom, template: [part] }]))),
  );
}
