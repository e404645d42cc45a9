import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const TOKEN = "token-for-comments";
export const SELF = "github-actions[bot]";

/**
 * A stand-in on loopback for the comments of pull request 7, as GitHub, GitLab and Azure Repos serve them.
 * `faults` holds the statuses with which the next writes are answered; a 5xx comes after the write took effect.
 */
export async function commentsApi(comments = []) {
  const api = { url: "", comments, writes: [], faults: [] };
  const idOf = (author) => (author === SELF ? 1 : 2);
  const respond = async (request, response) => {
    const url = new URL(request.url, api.url);
    const sent = JSON.parse((await text(request)) || "{}");
    const answer = (status, body = {}, headers = {}) => response.writeHead(status, headers).end(JSON.stringify(body));
    const page = (view) => {
      const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
      const number = Number(url.searchParams.get("page") ?? 1);
      const link = `<${api.url}${url.pathname}?page=${number + 1}>; rel="next"`;
      const items = comments.map((it, index) => ({ id: index + 1, body: it.body, ...view(it.author) }));
      answer(200, items.slice((number - 1) * size, number * size), number * size < items.length ? { link } : {});
    };
    const write = (body, id = comments.length + 1) => {
      api.writes.push(`${request.method} ${id}`);
      const fault = api.faults.shift();
      if (fault < 500) return answer(fault);
      if (typeof body !== "string" || body.length > 65_536) return answer(422);
      comments[id - 1] = { author: comments[id - 1]?.author ?? SELF, body };
      return answer(fault ?? 200);
    };
    const github = "/repos/shop/api/issues";
    const gitlab = "/projects/12/merge_requests/7/notes";
    const azure = "/project/_apis/git/repositories/repo/pullRequests/7/threads";
    const threadOf = ({ author, body }, index) => ({
      id: index + 1,
      comments: [{ id: 1, content: body, author: author && { id: author } }],
    });
    const routes = {
      "POST /graphql": () => answer(200, { data: { viewer: { login: SELF } } }),
      [`GET ${github}/7/comments`]: () => page((login) => ({ user: login ? { login } : null })),
      [`POST ${github}/7/comments`]: () => write(sent.body),
      [`PATCH ${github}/comments/(\\d+)`]: (id) => write(sent.body, id),
      "GET /user": () => answer(200, { id: idOf(SELF) }),
      [`GET ${gitlab}`]: () => page((author) => ({ author: { id: idOf(author) } })),
      [`POST ${gitlab}`]: () => write(sent.body),
      [`PUT ${gitlab}/(\\d+)`]: (id) => write(sent.body, id),
      "GET /_apis/connectionData": () => answer(200, { authenticatedUser: { id: SELF } }),
      [`GET ${azure}`]: () => answer(200, { value: comments.map(threadOf) }),
      [`POST ${azure}`]: () => write(sent.comments[0].content),
      [`PATCH ${azure}/(\\d+)/comments/1`]: (id) => write(sent.content, id),
    };
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return answer(401);
    for (const [route, serve] of Object.entries(routes)) {
      const match = new RegExp(`^${route}$`).exec(`${request.method} ${url.pathname}`);
      if (match) return serve(Number(match[1]));
    }
    return answer(404);
  };
  const server = createServer((request, response) => void respond(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  api.url = `http://127.0.0.1:${server.address().port}`;
  return api;
}

/** What each service tells a job about pull request 7. */
export function jobEnvironments(url, eventFile) {
  return {
    github: {
      GITHUB_ACTIONS: "true",
      GITHUB_API_URL: url,
      GITHUB_GRAPHQL_URL: `${url}/graphql`,
      GITHUB_REPOSITORY: "shop/api",
      GITHUB_EVENT_PATH: eventFile,
    },
    gitlab: {
      GITLAB_CI: "true",
      CI_API_V4_URL: url,
      CI_MERGE_REQUEST_PROJECT_ID: "12",
      CI_MERGE_REQUEST_IID: "7",
      CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
    },
    azure: {
      TF_BUILD: "True",
      SYSTEM_COLLECTIONURI: `${url}/`,
      SYSTEM_TEAMPROJECTID: "project",
      BUILD_REPOSITORY_ID: "repo",
      SYSTEM_PULLREQUEST_PULLREQUESTID: "7",
      SYSTEM_PULLREQUEST_TARGETBRANCH: "refs/heads/main",
    },
  };
}

export const pullEvent = (sha) => JSON.stringify({ pull_request: { number: 7, base: { ref: "main" }, head: { sha } } });
