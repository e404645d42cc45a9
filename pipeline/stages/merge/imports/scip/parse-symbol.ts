export interface Descriptor {
  readonly name: string;
  readonly suffix: "namespace" | "type" | "term" | "method" | "meta" | "macro" | "parameter" | "type_parameter";
}

export interface ScipSymbol {
  /** It means something only inside one document. */
  readonly isLocal: boolean;
  readonly package: string;
  /** Empty for a local, and for a symbol that breaks the grammar. */
  readonly descriptors: readonly Descriptor[];
}

const NAME = "`(?:[^`]|``)*`|[^`/#.:!()[\\]]*";
const DESCRIPTOR = new RegExp(`\\[(${NAME})\\]|\\((${NAME})\\)(?!\\.)|(${NAME})([/#.:!]|\\([^()]*\\)\\.)`, "y");
/** Scheme, manager, package and version, in which a space is written twice. */
const HEAD = /^(?:[^ ]| {2})+ (?:[^ ]| {2})+ ((?:[^ ]| {2})+) (?:[^ ]| {2})+ /;
const LONGEST = 4096;
const SUFFIXES: Readonly<Record<string, Descriptor["suffix"]>> = {
  "/": "namespace",
  "#": "type",
  ".": "term",
  ":": "meta",
  "!": "macro",
};

export function parseSymbol(text: string): ScipSymbol {
  const isLocal = text.startsWith("local ");
  const head = isLocal || text.length > LONGEST ? null : HEAD.exec(text);
  const descriptors: Descriptor[] = [];
  for (let at = head?.[0].length ?? text.length; at < text.length; at = DESCRIPTOR.lastIndex) {
    DESCRIPTOR.lastIndex = at;
    const found = DESCRIPTOR.exec(text);
    if (!found) return { isLocal, package: "", descriptors: [] };
    const [, typeParameter, parameter, name, mark = ""] = found;
    const written = name ?? parameter ?? typeParameter ?? "";
    const bracket = parameter === undefined ? "type_parameter" : "parameter";
    descriptors.push({
      name: written.startsWith("`") ? written.slice(1, -1).replaceAll("``", "`") : written,
      suffix: name === undefined ? bracket : (SUFFIXES[mark] ?? "method"),
    });
  }
  return { isLocal, package: head?.[1]?.replaceAll("  ", " ") ?? "", descriptors };
}

/** A module or package. scip-python writes one as `name/__init__:`. */
export function isModule({ descriptors }: ScipSymbol): boolean {
  const last = descriptors.at(-1);
  return last?.suffix === "namespace" || (last?.suffix === "meta" && last.name === "__init__");
}

export function isParameter({ descriptors }: ScipSymbol): boolean {
  const suffix = descriptors.at(-1)?.suffix;
  return suffix === "parameter" || suffix === "type_parameter";
}
