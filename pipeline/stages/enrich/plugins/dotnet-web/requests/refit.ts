import {
  type Call,
  type Code,
  concat,
  type Effect,
  orElse,
  type Plugin,
  stringsOf,
  text,
  unknown,
} from "../../../plugin.ts";
import { registeredAddress } from "./base-addresses.ts";
import { withHoles } from "./with-holes.ts";

const VERBS = ["Get", "Post", "Put", "Delete", "Patch", "Head", "Options"];

/** Refit writes the class behind an interface whose methods carry their verb and path. */
export const refit: Plugin = {
  name: "refit",
  sinks(code) {
    const at = code.symbols.all
      .filter(
        ({ attributes, owner, file }) => attributes && owner?.kind === "interface" && file.isDotnet && !file.isTest,
      )
      .flatMap((method) => code.attributes(method, ...VERBS))
      .filter(({ target }) => !target);
    return [{ at, read: (attribute) => readAttribute(attribute, code) }];
  },
};

function readAttribute(attribute: Call, code: Code): Effect[] {
  const { holder, name } = attribute;
  const clients = holder.owner ? code.hierarchy.subtypes(holder.owner).map(({ id }) => id) : [];
  const given = code.calls("For").filter((it) => !it.target && clients.includes(it.typeArgs[0]?.symbol ?? ""));
  const addresses = given.flatMap((it) => it.arg(0).filter(({ kind }) => kind === "text"));
  // Unlike `HttpClient`, Refit keeps the base's path before a leading slash.
  const base = orElse([...registeredAddress(clients, holder, code), ...addresses], unknown(holder.owner?.name ?? ""));
  return stringsOf(attribute.arg(0)).map((path) => ({
    kind: "request",
    method: text(name),
    url: concat([base, text("/"), withHoles(path)]),
  }));
}
