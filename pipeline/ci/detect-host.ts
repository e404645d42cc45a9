import { UserError } from "../../schemas/user-error.ts";
import type { Environment, Host } from "./host.ts";
import { azureHost } from "./hosts/azure-host.ts";
import { githubHost } from "./hosts/github-host.ts";
import { gitlabHost } from "./hosts/gitlab-host.ts";

export function detectHost(env: Environment): Host {
  if (env.GITHUB_ACTIONS) return githubHost(env);
  if (env.GITLAB_CI) return gitlabHost(env);
  if (env.TF_BUILD) return azureHost(env);
  throw new UserError(
    "This is not a job of GitHub Actions, GitLab CI or Azure Pipelines.",
    "Elsewhere, run `throughline diff --base REF` or `throughline nightly`.",
  );
}
