import { z } from "zod";
import type { Comments, Environment, Host } from "../host.ts";
import { connectApi } from "./connect-api.ts";

const User = z.object({ id: z.number() });
const Page = z.array(z.object({ id: z.number(), body: z.string(), author: User }));

export function gitlabHost(env: Environment): Host {
  const baseBranch = env.CI_MERGE_REQUEST_TARGET_BRANCH_NAME;
  return {
    pullRequest: baseBranch ? { baseBranch, comments: (token) => commentsOf(env, token) } : undefined,
    historyFix: 'Set GIT_DEPTH to "0", and fetch the target branch.',
    commentFix: 'Set THROUGHLINE_COMMENT_TOKEN to an access token with the "api" scope; a job token cannot comment.',
    pushFix: 'Turn on "Allow Git push requests to the repository" in the job token permissions.',
    // GitLab has no job summary; the example keeps the report as an artifact.
    summarise: () => {},
    warn: (line) => process.stderr.write(`warning: ${line}\n`),
  };
}

function commentsOf(env: Environment, token: string): Comments {
  const api = connectApi(token);
  const project = `${env.CI_API_V4_URL}/projects/${env.CI_MERGE_REQUEST_PROJECT_ID}`;
  const notes = `${project}/merge_requests/${env.CI_MERGE_REQUEST_IID}/notes`;
  return {
    listOwn: async () => {
      const self = await api.read(`${env.CI_API_V4_URL}/user`, User);
      return (await api.readPages(`${notes}?sort=asc`, Page))
        .filter(({ author }) => author.id === self.id)
        .map(({ id, body }) => ({ url: `${notes}/${id}`, body }));
    },
    create: (body) => api.send("POST", notes, { body }),
    update: ({ url }, body) => api.send("PUT", url, { body }),
  };
}
