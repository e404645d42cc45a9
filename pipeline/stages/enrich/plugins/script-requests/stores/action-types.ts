import { type Atom, type Call, type Code, property, stringsOf, type Value } from "../../../plugin.ts";

type Library = Extract<Atom, { kind: "library" }>;

export const THUNK_STAGES = ["pending", "fulfilled", "rejected"];
const MAX_DEPTH = 8;

/** The `type` of an action, or of what a creator, a pattern or a list of them stands for. */
export function actionTypes(code: Code, value: Value, call: Call, depth: number = 0): string[] {
  if (depth > MAX_DEPTH) return [];
  const inner = (next: Value): string[] => actionTypes(code, next, call, depth + 1);
  return value.flatMap((atom) => {
    switch (atom.kind) {
      case "text":
        return stringsOf([atom]);
      case "object":
      case "instance":
        return inner(property([atom], "type", call));
      case "array":
        return inner(atom.items().flat());
      case "symbol":
        return inner(code.resultOf([atom]).filter(({ kind }) => kind === "object" || kind === "library"));
      case "library":
        return libraryTypes(atom, call, inner);
      default:
        return [];
    }
  });
}

function libraryTypes({ name, call: made, on }: Library, call: Call, inner: (value: Value) => string[]): string[] {
  if (made && /^create(Standard|Custom)?Action$/.test(name)) return stringsOf(made.arg(0));
  if (made && name === "createAsyncThunk")
    return stringsOf(made.arg(0)).flatMap((prefix) => THUNK_STAGES.map((stage) => `${prefix}/${stage}`));
  if (made && name === "isAnyOf") return inner(argumentsOf(made));
  const owners = on?.() ?? [];
  const named = owners.flatMap((owner) => (owner.kind === "library" ? memberTypes(owner, name, call) : []));
  if (named.length > 0) return named;
  if (THUNK_STAGES.includes(name)) return inner(owners).filter((type) => type.endsWith(`/${name}`));
  return name === "" || name === "type" || name === "match" ? inner(owners) : [];
}

/** A group's events are named by their creators, which is all that both ends need to agree on. */
function memberTypes(owner: Library, member: string, call: Call): string[] {
  const option = (of: Library, name: string): string[] => stringsOf(property(of.call?.arg(0) ?? [], name, call));
  if (owner.name === "createActionGroup") return option(owner, "source").map((source) => `[${source}] ${member}`);
  if (owner.name !== "actions") return [];
  return (owner.on?.() ?? [])
    .flatMap((slice) => (slice.kind === "library" && slice.name === "createSlice" ? option(slice, "name") : []))
    .map((slice) => `${slice}/${member}`);
}

export function argumentsOf(call: Call): Value {
  return Array.from({ length: call.argCount }, (_, index) => call.arg(index)).flat();
}
