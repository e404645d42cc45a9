import { z } from "zod";
import type { Comments, Environment, Host } from "../host.ts";
import { connectApi } from "./connect-api.ts";

const VERSION = "api-version=7.1";
const Identity = z.object({ id: z.string() });
const Connection = z.object({ authenticatedUser: Identity });
// A deleted comment stays in its thread, without content.
const Comment = z.object({ id: z.number(), content: z.string().nullish(), author: Identity.nullish() });
const Threads = z.object({ value: z.array(z.object({ id: z.number(), comments: z.array(Comment) })) });

export function azureHost(env: Environment): Host {
  const baseBranch = env.SYSTEM_PULLREQUEST_TARGETBRANCH?.replace(/^refs\/heads\//, "");
  return {
    pullRequest: baseBranch ? { baseBranch, comments: (token) => commentsOf(env, token) } : undefined,
    historyFix: 'Give the checkout step "fetchDepth: 0".',
    commentFix: 'Set THROUGHLINE_COMMENT_TOKEN, and allow the build service to "Contribute to pull requests".',
    pushFix:
      'Give the checkout step "persistCredentials: true", and the build service "Contribute" and "Create branch".',
    summarise: (file) => process.stdout.write(`##vso[task.uploadsummary]${file}\n`),
    warn: (line) => process.stdout.write(`##vso[task.logissue type=warning]${line}\n`),
  };
}

function commentsOf(env: Environment, token: string): Comments {
  const api = connectApi(token);
  const collection = env.SYSTEM_COLLECTIONURI?.replace(/\/$/, "");
  const repo = `${collection}/${env.SYSTEM_TEAMPROJECTID}/_apis/git/repositories/${env.BUILD_REPOSITORY_ID}`;
  const threads = `${repo}/pullRequests/${env.SYSTEM_PULLREQUEST_PULLREQUESTID}/threads`;
  return {
    listOwn: async () => {
      const { authenticatedUser } = await api.read(`${collection}/_apis/connectionData`, Connection);
      return (await api.read(`${threads}?${VERSION}`, Threads)).value.flatMap((thread) =>
        thread.comments
          .filter(({ author }) => author?.id === authenticatedUser.id)
          .map(({ id, content }) => ({
            url: `${threads}/${thread.id}/comments/${id}?${VERSION}`,
            body: content ?? "",
          })),
      );
    },
    // Without a status the thread needs no resolving, so it cannot hold up a merge.
    create: (content) => api.send("POST", `${threads}?${VERSION}`, { comments: [{ content, commentType: "text" }] }),
    update: ({ url }, content) => api.send("PATCH", url, { content }),
  };
}
