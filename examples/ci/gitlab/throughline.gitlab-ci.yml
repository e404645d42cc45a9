# Include this file from .gitlab-ci.yml, set THROUGHLINE_SOURCE, and add a pipeline schedule for the default branch.
#
# Masked CI/CD variables:
#   THROUGHLINE_COMMENT_TOKEN  a project access token with the "api" scope and the Reporter role
#   THROUGHLINE_GIT_TOKEN      a token with "read_repository", if throughline.json lists private repositories by URL
#
# The nightly pushes the branch throughline-state: turn on "Allow Git push requests to the repository" in the job token
# permissions. Its site holds the estate's source: keep Pages access control on.

.throughline:
  image: node:24
  needs: []
  variables:
    # Placeholders: give the clone URL of your copy of throughline, and a commit.
    THROUGHLINE_SOURCE: https://git.example.com/OWNER/throughline.git
    THROUGHLINE_REF: main
    GIT_DEPTH: "0"
  before_script:
    - tool=$(mktemp -d)
    - git clone --quiet "$THROUGHLINE_SOURCE" "$tool"
    - (cd "$tool" && git checkout --quiet "$THROUGHLINE_REF" && npm ci --include=dev --no-audit --no-fund)
    - throughline() { node "$tool/dist/pipeline/cli/bin.js" "$@"; }

.throughline-cache:
  paths: &throughline-paths
    - .throughline/cache
    - .throughline/snapshots
    - .throughline/latest.json

throughline-diff:
  extends: .throughline
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  interruptible: true
  resource_group: throughline-$CI_MERGE_REQUEST_IID
  cache:
    key: throughline-merge-requests
    paths: *throughline-paths
    unprotect: true
    policy: pull
  script:
    - base=$CI_MERGE_REQUEST_TARGET_BRANCH_NAME
    - git fetch --quiet origin "+refs/heads/$base:refs/remotes/origin/$base"
    # Add --fail-on contracts to fail the job on a broken contract.
    - throughline ci diff --out .throughline
  artifacts:
    when: always
    expose_as: throughline report
    paths:
      - .throughline/report.md

throughline-nightly:
  extends: .throughline
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  resource_group: throughline-nightly
  # Any branch can write an unprotected cache, so the nightly only ever writes that one.
  cache:
    - key: throughline-nightly
      paths: *throughline-paths
    - key: throughline-merge-requests
      paths: *throughline-paths
      unprotect: true
      policy: push
  script:
    - throughline ci nightly --out .throughline
    - rm -rf public && cp -r .throughline/site public
  pages: true
  artifacts:
    paths:
      - public
      - .throughline/report.md
