import { baseName } from "../text/base-name.ts";

/** `https://host/path`, and the other schemes that git serves by itself. */
const WITH_SCHEME = /^(https?|ssh|git|file):\/\/(?!-|[^/]*@-)/i;
/** `user@host:path`. A second colon would name a helper program, as in `ext::`. */
const SCP_LIKE = /^(\w[\w.-]*@)?\w[\w.-]+:(?![:-]|\/\/)/;

export function isGitUrl(text: string): boolean {
  return (WITH_SCHEME.test(text) || SCP_LIKE.test(text)) && !/\p{Cc}/u.test(text);
}

/** Drops the user, password and query of every URL in a text. A token often stands alone as the user. */
export function withoutCredentials(text: string): string {
  return text.replace(/(:\/\/)\S*@/g, "$1").replace(/(:\/\/[^\s?]*)\?[^\s'"]*/g, "$1");
}

/** The same for every way to write one remote: `host/owner/name`. */
export function remoteIdentity(url: string): string {
  return withoutCredentials(url)
    .replace(/^\w+:\/\//, "")
    .replace(/^[^/]*@/, "")
    .replace(/:\d+\//, "/")
    .replace(/[:\\]/g, "/")
    .replace(/(\/?\.git)?\/*$/, "");
}

export function nameOfUrl(url: string): string {
  const identity = remoteIdentity(url);
  return baseName(identity);
}
