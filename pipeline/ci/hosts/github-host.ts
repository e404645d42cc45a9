import { appendFileSync, readFileSync } from "node:fs";
import { z } from "zod";
import type { Comments, Environment, Host } from "../host.ts";
import { connectApi } from "./connect-api.ts";

const Event = z.object({
  pull_request: z
    .object({ number: z.int(), base: z.object({ ref: z.string() }), head: z.object({ sha: z.string() }) })
    .optional(),
});
const Viewer = z.object({ data: z.object({ viewer: z.object({ login: z.string() }) }) });
const Page = z.array(
  z.object({ id: z.number(), body: z.string().nullish(), user: z.object({ login: z.string() }).nullable() }),
);

export function githubHost(env: Environment): Host {
  const event = env.GITHUB_EVENT_PATH ? Event.parse(JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, "utf8"))) : {};
  const pull = event.pull_request;
  return {
    pullRequest: pull && {
      baseBranch: pull.base.ref,
      headCommit: pull.head.sha,
      comments: (token) => commentsOf(env, pull.number, token),
    },
    historyFix: 'Give actions/checkout "fetch-depth: 0".',
    commentFix: 'A fork\'s token is always read-only; otherwise give the job "pull-requests: write".',
    pushFix: 'Give the job "contents: write", and let actions/checkout keep its credentials.',
    summarise: (file) => {
      if (env.GITHUB_STEP_SUMMARY) appendFileSync(env.GITHUB_STEP_SUMMARY, readFileSync(file));
    },
    warn: (line) => process.stdout.write(`::warning title=throughline::${line}\n`),
  };
}

function commentsOf(env: Environment, number: number, token: string): Comments {
  const api = connectApi(token);
  const issues = `${env.GITHUB_API_URL}/repos/${env.GITHUB_REPOSITORY}/issues`;
  return {
    listOwn: async () => {
      // REST's /user refuses a job's token and an app's; this answers for every kind.
      const { data } = await api.read(`${env.GITHUB_GRAPHQL_URL}`, Viewer, { query: "{ viewer { login } }" });
      return (await api.readPages(`${issues}/${number}/comments`, Page))
        .filter(({ user }) => user?.login === data.viewer.login)
        .map(({ id, body }) => ({ url: `${issues}/comments/${id}`, body: body ?? "" }));
    },
    create: (body) => api.send("POST", `${issues}/${number}/comments`, { body }),
    update: ({ url }, body) => api.send("PATCH", url, { body }),
  };
}
