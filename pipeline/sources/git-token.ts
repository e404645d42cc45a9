import { UserError } from "../../schemas/user-error.ts";

type Environment = Readonly<Record<string, string | undefined>>;

/** Where GitHub Actions, GitLab CI and Azure Pipelines name their own server. */
const CI_SERVERS = ["GITHUB_SERVER_URL", "CI_SERVER_URL", "SYSTEM_COLLECTIONURI"];
const DEFAULT_USER = "x-access-token";
/** Git runs this in a shell of its own, on Windows too. `printf` is built into it, so no process gets the token as an argument. */
const HELPER = String.raw`!f() { test "$1" != get || printf 'username=%s\npassword=%s\n' "$THROUGHLINE_GIT_USER" "$THROUGHLINE_GIT_TOKEN"; }; f`;

/**
 * The arguments and variables that let git answer with THROUGHLINE_GIT_TOKEN. Its hosts come from the environment,
 * because a pull request can edit the configuration. Git matches them itself, again after a redirect.
 */
export function gitToken(env: Environment): { args: string[]; env: Record<string, string> } {
  const token = tokenIn(env);
  if (token === undefined) return { args: [], env: {} };
  // The empty value drops the user's own helpers there, which would save the token.
  const settings = scopesIn(env).flatMap((scope) => ["", HELPER].map((it) => `credential.${scope}.helper=${it}`));
  return {
    args: settings.flatMap((setting) => ["-c", setting]),
    env: { THROUGHLINE_GIT_TOKEN: token, THROUGHLINE_GIT_USER: env.THROUGHLINE_GIT_USER || DEFAULT_USER },
  };
}

/** A server can repeat what it was sent. */
export function withoutToken(text: string, env: Environment): string {
  const token = tokenIn(env);
  if (token === undefined) return text;
  const basic = Buffer.from(`${env.THROUGHLINE_GIT_USER || DEFAULT_USER}:${token}`).toString("base64");
  return text.replaceAll(basic, "***").replaceAll(token, "***");
}

/** What to check when a server wants a password. */
export function tokenAdvice(env: Environment): string {
  if (tokenIn(env) === undefined) return "A private https repository needs a read token in THROUGHLINE_GIT_TOKEN.";
  const scopes = scopesIn(env).join(", ") || "no host";
  return `THROUGHLINE_GIT_TOKEN is sent to ${scopes}; THROUGHLINE_GIT_HOSTS sets that list.`;
}

function tokenIn(env: Environment): string | undefined {
  return env.THROUGHLINE_GIT_TOKEN?.trim() || undefined;
}

function scopesIn(env: Environment): string[] {
  const listed = env.THROUGHLINE_GIT_HOSTS?.split(/[\s,]+/).filter(Boolean) ?? [];
  if (listed.length === 0) return CI_SERVERS.flatMap((name) => scopeOf(env[name] ?? "") ?? []);
  return listed.map((entry, index) => {
    const scope = scopeOf(entry);
    if (scope !== undefined) return scope;
    throw new UserError(
      `Entry ${index + 1} of THROUGHLINE_GIT_HOSTS is not a host.`,
      "List hosts with commas, as in git.example.com,dev.azure.com/shop.",
    );
  });
}

function scopeOf(entry: string): string | undefined {
  const [, scheme = "https://", place] = /^(https?:\/\/)?(\w[\w.-]*(?::\d+)?(?:\/[\w.~%-]+)*)\/?$/i.exec(entry) ?? [];
  return place === undefined ? undefined : scheme + place;
}
