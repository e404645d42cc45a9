// What the .NET SDK adds to a project without its file saying so.

const COMMON =
  "System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading System.Threading.Tasks";
const HOSTED = "Configuration DependencyInjection Logging Hosting".replace(/\w+/g, "Microsoft.Extensions.$&");
const WEB = "System.Net.Http.Json " + "Builder Hosting Http Routing".replace(/\w+/g, "Microsoft.AspNetCore.$&");

export function implicitUsings(sdk: string): string[] {
  const isWeb = sdk.startsWith("Microsoft.NET.Sdk.Web");
  const isHosted = isWeb || /^Microsoft\.NET\.Sdk\.(Worker|BlazorWebAssembly)/.test(sdk);
  return [COMMON, ...(isHosted ? [HOSTED] : []), ...(isWeb ? [WEB] : [])].join(" ").split(" ");
}

const CORE_VERSIONS = ["1.0", "1.1", "2.0", "2.1", "2.2", "3.0", "3.1"];
const STANDARD_VERSIONS = ["1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6", "2.0", "2.1"];
const FRAMEWORK_VERSIONS = [
  "20",
  "30",
  "35",
  "40",
  "45",
  "451",
  "452",
  "46",
  "461",
  "462",
  "47",
  "471",
  "472",
  "48",
  "481",
];

/** The preprocessor symbols of a target framework such as `net8.0-android`. */
export function frameworkSymbols(framework: string): string[] {
  const [, family, version = "", platform] = /^([a-z]+)([\d.]+)(?:-([a-z]+))?/.exec(framework.toLowerCase()) ?? [];
  if (!family) return [];
  const name = (prefix: string, it: string): string => prefix + it.replace(".", "_");
  const upTo = (prefix: string, versions: readonly string[]): string[] =>
    versions.filter((it) => it <= version).map((it) => `${name(prefix, it)}_OR_GREATER`);
  const own = [name(family.toUpperCase(), version), ...(platform ? [platform.toUpperCase()] : [])];
  if (family === "netstandard") return [...own, "NETSTANDARD", ...upTo("NETSTANDARD", STANDARD_VERSIONS)];
  if (family === "netcoreapp") return [...own, "NETCOREAPP", ...upTo("NETCOREAPP", CORE_VERSIONS)];
  if (!version.includes(".")) return [...own, "NETFRAMEWORK", ...upTo("NET", FRAMEWORK_VERSIONS)];
  const majors = Array.from({ length: Math.min(parseInt(version) - 4, 50) }, (_, index) => `NET${index + 5}_0`);
  const earlier = [...CORE_VERSIONS.map((it) => name("NETCOREAPP", it)), ...majors];
  return [...own, "NET", "NETCOREAPP", ...earlier.map((it) => `${it}_OR_GREATER`)];
}
