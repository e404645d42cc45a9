import type { ApiServer } from "../../../../../schemas/openapi-facts.ts";
import type { Tree } from "./parse-tree.ts";

const MAX_SERVERS = 32;
const MAX_URL_LENGTH = 2000;

/** Each address that a `servers` list can stand for, with its variables' defaults first. */
export function readServers(list: Tree | undefined): ApiServer[] | undefined {
  const urls = [...(list?.parts().values() ?? [])].slice(0, MAX_SERVERS).flatMap(urlsOf);
  const servers = new Map(urls.map(parseServer).map((server) => [server.host + server.base, server]));
  return servers.size > 0 ? [...servers.values()].slice(0, MAX_SERVERS) : undefined;
}

/** Swagger 2 has one server. */
export function swaggerServer(root: Tree): ApiServer {
  const [host = "", base = ""] = ["host", "basePath"].map((key) => root.parts().get(key)?.text);
  return parseServer(`//${host}/${base}`.slice(0, MAX_URL_LENGTH));
}

function urlsOf(server: Tree): string[] {
  const url = server.parts().get("url")?.text;
  if (url === undefined || url.length > MAX_URL_LENGTH) return [];
  let urls = [url];
  for (const [name, variable] of server.parts().get("variables")?.parts() ?? []) {
    if (!url.includes(`{${name}}`)) continue;
    const choices = [variable.parts().get("default"), ...(variable.parts().get("enum")?.parts().values() ?? [])];
    const values = [...new Set(choices.flatMap((choice) => choice?.text?.slice(0, MAX_URL_LENGTH) ?? []))];
    if (values.length === 0) continue;
    urls = values
      .slice(0, MAX_SERVERS)
      .flatMap((value) => urls.map((each) => each.split(`{${name}}`).join(value).slice(0, MAX_URL_LENGTH)))
      .slice(0, MAX_SERVERS);
  }
  return urls;
}

function parseServer(url: string): ApiServer {
  const written = url.trim().replace(/[?#][^]*/, "");
  // People leave the scheme out, and templates put a variable in the place of the whole origin.
  const [origin = "", authority = ""] =
    /^(?:[^/]*:)?\/\/([^/]*)/.exec(written) ??
    /^(localhost\b[^/]*|[\w-]+[.:][^/]*[a-z]{2}(?::\d+)?(?=\/|$)|\$?\{[^/]*)/i.exec(written) ??
    [];
  const segments = written
    .slice(origin.length)
    .split("/")
    .filter((segment) => !/^\.{0,2}$/.test(segment));
  const host = authority.slice(authority.lastIndexOf("@") + 1).toLowerCase();
  return {
    host: host.includes("{") ? "" : host.replace(/:(80|443)$/, ""),
    base: segments.map((segment) => `/${segment}`).join(""),
  };
}
