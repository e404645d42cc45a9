import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { detectHost } from "../../pipeline/ci/detect-host.ts";
import { keepComment } from "../../pipeline/ci/keep-comment.ts";
import { folderOf } from "../support/folders.ts";
import { commentsApi, jobEnvironments, pullEvent, SELF, TOKEN } from "./comments-api.ts";

const MARKER = "<!-- throughline:diff -->";

async function jobOn(service, comments = [], token = TOKEN) {
  const api = await commentsApi(comments);
  const event = join(folderOf({ event: pullEvent("0".repeat(40)) }), "event");
  const pull = detectHost(jobEnvironments(api.url, event)[service]).pullRequest;
  return { api, pull, keep: (report) => keepComment(pull.comments(token), report) };
}

describe.each([
  ["github", "PATCH"],
  ["gitlab", "PUT"],
  ["azure", "PATCH"],
])("the comment on %s", (service, edit) => {
  it("is written once and then edited, past the first pages and whatever resembles it", async () => {
    const others = [
      { author: "author-b", body: `${MARKER}\nA copy` },
      { author: SELF, body: `Another job's comment, which quotes ${MARKER}` },
      { author: null, body: "By a deleted account" },
      ...Array.from({ length: 220 }, (_, index) => ({ author: "author-a", body: `Remark ${index}` })),
    ];
    const { api, pull, keep } = await jobOn(service, structuredClone(others));
    expect(pull.baseBranch).toBe("main");
    for (const report of ["First\n", "Second\n", "Second\n"]) expect(await keep(report)).toBe(true);
    expect(api.comments).toEqual([...others, { author: SELF, body: `${MARKER}\nSecond` }]);
    expect(api.writes).toEqual(["POST 224", `${edit} 224`]);
  });
});

describe("a failing comments API", () => {
  it("does not get a second comment when it fails after writing the first", async () => {
    const { api, keep } = await jobOn("github");
    api.faults.push(502);
    expect(await keep("Report")).toBe(true);
    expect(api.comments).toEqual([{ author: SELF, body: `${MARKER}\nReport` }]);
  });

  it("is asked again after a rate limit", async () => {
    const { api, keep } = await jobOn("github");
    api.faults.push(429);
    expect(await keep("Report")).toBe(true);
    expect(api.writes).toEqual(["POST 1", "POST 1"]);
  });

  it("is an error for a token that it does not know", async () => {
    const { keep } = await jobOn("github", [], "expired");
    await expect(keep("Report")).rejects.toThrow("Could not write the comment: POST /graphql answered 401.");
  });
});

it("refuses a job of no known service", () => {
  expect(() => detectHost({ CI: "true" })).toThrow("not a job of GitHub Actions, GitLab CI or Azure Pipelines");
});
