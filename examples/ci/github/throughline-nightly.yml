# Copy this file to .github/workflows/, and replace the placeholder OWNER/throughline@main: name the GitHub repository
# that you got throughline from, or your own copy of it, and a commit.
#
# The site holds the estate's source, and GitHub Pages is public even for a private repository unless you restrict it.
# Restrict it, or remove the upload and the `publish` job. Then set Settings > Pages > Source to "GitHub Actions".
name: throughline nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions: {}

concurrency: throughline-nightly

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      # Pushes the state folder to the branch throughline-state.
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - id: throughline
        uses: OWNER/throughline@main
        with:
          command: nightly
          # Needed only if throughline.json lists private repositories by URL.
          git-token: ${{ secrets.THROUGHLINE_GIT_TOKEN }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ steps.throughline.outputs.site }}

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
