/** An ASP.NET route template without its constraints and defaults: `{id:int=1}` is `{id?}`. */
export function fromAspNetTemplate(template: string): string {
  return template
    .replaceAll(/\{\{|\}\}/g, "")
    .replaceAll(/\{(\**)(\w+)([^{}]*)\}/g, (_, stars: string, name: string, rest: string) => {
      const isOptional = /\?$|=/.test(rest.replace(/\(.*\)/, ""));
      return stars ? `{*${name}}` : `{${name}${isOptional ? "?" : ""}}`;
    });
}

/** A path as most JavaScript routers write it: `:id`, `:id?`, `:id(\d+)` and `*`. */
export function fromColonPath(path: string): string {
  return path
    .replaceAll(/:(\w+)(?:\([^/]*\)|\{[^/]*\})?([?*+]?)/g, (_, name: string, mark: string) =>
      mark === "*" || mark === "+" ? `{*${name}}` : `{${name}${mark}}`,
    )
    .replace(/(^|\/)\*+(\w*)$/, "$1{*$2}");
}

export function joinPaths(...paths: readonly string[]): string {
  return `/${paths
    .flatMap((path) => path.split("/"))
    .filter(Boolean)
    .join("/")}`;
}
