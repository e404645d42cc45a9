# Copy this file to .github/workflows/, and set THROUGHLINE_SOURCE and THROUGHLINE_COMMIT.
#
# Every job reads the same commits: this repository's is the run's own, and the plan pins those that throughline.json
# lists by URL. The artifacts hold the estate's source, and anyone who can read this repository can download them.
name: throughline shards

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  SHARDS: 4
  THROUGHLINE_SOURCE: https://github.com/OWNER/throughline.git
  # A commit, since a branch could move between two jobs, and bundles of another throughline are refused.
  THROUGHLINE_COMMIT: COMMIT

jobs:
  plan:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    outputs:
      shards: ${{ steps.plan.outputs.shards }}
    steps:
      - &checkout
        uses: actions/checkout@v7
        with:
          ref: ${{ github.sha }}
          persist-credentials: false
      - &node
        uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false
      - &install
        name: Install throughline
        run: |
          git clone --quiet "$THROUGHLINE_SOURCE" "$RUNNER_TEMP/tool"
          cd "$RUNNER_TEMP/tool"
          git checkout --quiet "$THROUGHLINE_COMMIT"
          npm ci --include=dev --no-audit --no-fund
          npm link
      - id: plan
        env: &token
          # Needed only if throughline.json lists private repositories by URL.
          THROUGHLINE_GIT_TOKEN: ${{ secrets.THROUGHLINE_GIT_TOKEN }}
        run: |
          throughline plan --shards "$SHARDS" --out "$RUNNER_TEMP/out" --json > "$RUNNER_TEMP/plan.json"
          echo "shards=[$(seq "$SHARDS" | paste -s -d , -)]" >> "$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v7
        with:
          name: plan
          path: ${{ runner.temp }}/plan.json
          overwrite: true

  extract:
    needs: plan
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      # "Re-run failed jobs" then repeats only the shards that failed.
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(needs.plan.outputs.shards) }}
    steps:
      - *checkout
      - *node
      - *install
      - &plan
        uses: actions/download-artifact@v8
        with:
          name: plan
          path: ${{ runner.temp }}
      - env:
          SHARD: ${{ matrix.shard }}
          THROUGHLINE_GIT_TOKEN: ${{ secrets.THROUGHLINE_GIT_TOKEN }}
        run: throughline extract --shard "$SHARD/$SHARDS" --plan "$RUNNER_TEMP/plan.json" --out "$RUNNER_TEMP/out"
      - uses: actions/upload-artifact@v7
        with:
          name: bundle-${{ matrix.shard }}
          path: ${{ runner.temp }}/out/bundles
          overwrite: true
          retention-days: 1

  assemble:
    needs: extract
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.sha }}
          persist-credentials: false
          # Only this job reads history.
          fetch-depth: 0
      - *node
      - *install
      - *plan
      - uses: actions/download-artifact@v8
        with:
          pattern: bundle-*
          path: ${{ runner.temp }}/bundles
      - env: *token
        run: |
          throughline assemble --plan "$RUNNER_TEMP/plan.json" --bundles "$RUNNER_TEMP/bundles" --out "$RUNNER_TEMP/out"
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: ${{ runner.temp }}/out/site
          overwrite: true
