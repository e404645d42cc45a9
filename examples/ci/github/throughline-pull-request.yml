# Copy this file to .github/workflows/, and replace the placeholder OWNER/throughline@main: name the GitHub repository
# that you got throughline from, or your own copy of it, and a commit.
name: throughline

on: pull_request

permissions:
  contents: read
  pull-requests: write

# An older run must not overwrite a newer one's comment.
concurrency:
  group: throughline-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  diff:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/throughline@main
        with:
          # Needed only if throughline.json lists private repositories by URL.
          git-token: ${{ secrets.THROUGHLINE_GIT_TOKEN }}
          # To fail the job on a broken contract:
          # fail-on: contracts
