import { type Call, type Code, memoize, stringsOf } from "../../../plugin.ts";

const VERSION_PARAMETER = /\{\w+:apiVersion\}/i;

/** The version in `ApiVersion("1.0")`, `HasApiVersion(1, 0)` or `HasApiVersion(new ApiVersion(1, 0))`. */
export function versionsIn(call: Call): string[] {
  return call.arg(0).flatMap((atom) => {
    if (atom.kind === "library") return atom.call ? versionsIn(atom.call) : [];
    if (atom.kind !== "constant") return stringsOf([atom]);
    const [minor] = call.arg(1);
    return [minor?.kind === "constant" ? `${atom.value}.${minor.value}` : `${atom.value}`];
  });
}

/** One template for each version, so that `v1` and `v2` keep their own handlers. */
export function withVersions(template: string, versions: readonly string[], code: Code): string[] {
  if (versions.length === 0 || !VERSION_PARAMETER.test(template)) return [template];
  const spellings = versions.flatMap((version) => {
    const short = version.replace(/\.0$/, "");
    return longSpellings(code).has(`${short}.0`) ? [short, `${short}.0`] : [short];
  });
  return [...new Set(spellings)].map((version) => template.replace(VERSION_PARAMETER, version));
}

/** The framework takes both `v1` and `v1.0`; the second is listed only where some address is written so. */
const longSpellings = memoize(
  (code: Code): Set<string> =>
    new Set(
      code.estate.files
        .filter(({ language }) => language !== "openapi")
        .flatMap(({ text }) => text.match(/(?<=\bapi\/v)\d+\.0(?=[/"'`])/g) ?? []),
    ),
);
