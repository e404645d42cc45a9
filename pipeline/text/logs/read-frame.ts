import type { DotnetFrame, Frame, ScriptFrame } from "../../../schemas/log-facts.ts";

const LONGEST_FRAME = 2000;
/** .NET translates the word. A collector may put its own prefix on each line. */
const START = /(?:^|[\]:|\d] )\s*(?:at|bei|à|en|em|in|в|場所|在) (?=\S)/u;
const POSITION = /:(\d{1,9}):\d{1,9}$/;
const DOTNET_PLACE = /^(?: \[0x\w+\])? \S{1,12} (.+):(?:\p{L}{1,12} )?(\d{1,9})\.?$/u;
/** `<Find>d__3`, `<Find>b__0`, `<<Find>g__Local|0>d`, `<Main>$`: the name in the innermost brackets is the source's. */
const GENERATED = /<([^<>]+)>(\$|[dbg])/;

/** A line of a V8 or .NET stack trace. */
export function readFrame(line: string): Frame | undefined {
  if (line.length > LONGEST_FRAME || !/[()]|:\d+:\d/.test(line)) return undefined;
  const start = START.exec(line);
  if (!start) return undefined;
  // Node's inspector opens the error's fields on its last frame.
  const text = line
    .slice(start.index + start[0].length)
    .trimEnd()
    .replace(/ \{$|,$/, "");
  return scriptFrame(text) ?? dotnetFrame(text);
}

function scriptFrame(frame: string): ScriptFrame | undefined {
  const text = frame.replace(/^async /, "");
  const open = text.endsWith(")") ? text.indexOf(" (") : -1;
  const place = open < 0 ? text : text.slice(open + 2, -1);
  const position = POSITION.exec(place);
  const path = position ? plainPath(place.slice(0, position.index)) : "";
  if (!position || !/^node:|\.\w{1,6}$/.test(path)) return undefined;
  const name = open < 0 ? "" : text.slice(0, open).replace(/ \[as [^\]]*\]$|^[gs]et |(?<=\.)[gs]et /g, "");
  const names = name.startsWith("new ") ? [name.slice(4), "constructor"] : name.split(".");
  return { runtime: "v8", names: name === "" || name.endsWith(">") ? [] : names, path, line: Number(position[1]) };
}

function dotnetFrame(frame: string): DotnetFrame | undefined {
  const open = frame.indexOf("(");
  const close = frame.indexOf(")", open);
  // Demystified traces put modifiers and a return type first.
  const written = withoutTypeArguments(frame.slice(0, Math.max(0, open)))
    .trimEnd()
    .split(" ");
  const name = written.at(-1) ?? "";
  const after = frame.slice(close + 1).replace(/^\+\S*(?: => \{ \})?/, "");
  const place = DOTNET_PLACE.exec(after);
  if (close < 0 || !name.includes(".") || (!place && after !== "")) return undefined;
  const generated = GENERATED.exec(name);
  const head = generated ? name.slice(0, name.indexOf("<")) : name.replace(/\.\.c?ctor$/, ".");
  const owners = head.split(/[.+]/);
  const last = owners.pop() ?? "";
  const member = generated ? `${generated[1]}${generated[2] === "$" ? "$" : ""}` : last;
  const isConstructor = member === "" || member.endsWith(".ctor") || member.endsWith(".cctor") || written[0] === "new";
  const parameters = withoutTypeArguments(frame.slice(open + 1, close)).split(",");
  return {
    runtime: "dotnet",
    owners: written[0] === "new" ? [...owners, last] : owners,
    member: isConstructor ? ".ctor" : member.slice(member.search(/[^.-]*$/)),
    parameters: generated ? null : parameters.filter(Boolean).map((it) => it.slice(it.lastIndexOf(" ") + 1)),
    path: place?.[1] === undefined ? null : plainPath(place[1]),
    line: place ? Number(place[2]) : null,
  };
}

function withoutTypeArguments(text: string): string {
  let plain = text.replace(/`\d+/g, "");
  for (let depth = 0; depth < 4; depth++) plain = plain.replace(/\[[^[\]]*\]|(?<=\w)<[^<>]*>/g, "");
  return plain;
}

function plainPath(written: string): string {
  const path = written.replaceAll("\\", "/");
  if (!/^[\w-]{2,20}:\/\//.test(path)) return path;
  const bare = path.replace(/\?.*/, "");
  try {
    return decodeURIComponent(bare);
  } catch {
    return bare;
  }
}
