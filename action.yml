name: throughline
description: Comment on a pull request with the screens, routes and tests that it affects, or run the nightly build.
branding:
  icon: git-pull-request
  color: blue

inputs:
  command:
    description: "`diff` on a pull request, or `nightly`."
    default: diff
  config:
    description: >-
      The configuration, as a path in the repository; `diff` reads it from the base branch. A file outside the checkout
      is read as it is. By default throughline.json, if there is one.
  git-token:
    description: A token that can read the estate's other repositories.
  comment-token:
    description: "`diff`: the token that writes the comment. With an empty one there is only the job summary."
    default: ${{ github.token }}
  fail-on:
    description: "`diff`: what fails the job once the comment is written, such as `contracts,findings`."
  with:
    description: "`diff`: companion branches of other repositories, as `repo=ref`, separated by spaces or lines."
  pull:
    description: "`diff`: the URL of the published site, where the nightly runs in another repository."
  state-branch:
    description: "`nightly`: the branch that holds the state folder."
    default: throughline-state

outputs:
  report:
    description: The path of the report in Markdown.
    value: ${{ runner.temp }}/throughline/report.md
  sarif:
    description: "`diff`: the path of the report in SARIF."
    value: ${{ runner.temp }}/throughline/report.sarif
  site:
    description: "`nightly`: the folder of the site."
    value: ${{ runner.temp }}/throughline/site

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: 24
        package-manager-cache: false

    # In the Action's own folder, where no file of the pull request has a say. `npm ci` also compiles it.
    - name: Install throughline
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        [ -f dist/.inputs ] || npm ci --include=dev --ignore-scripts=false --no-audit --no-fund

    - name: Restore the last nightly
      uses: actions/cache/restore@v6
      with:
        path: |
          ${{ runner.temp }}/throughline/cache
          ${{ runner.temp }}/throughline/snapshots
          ${{ runner.temp }}/throughline/latest.json
        key: throughline-nightly-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: throughline-nightly-

    - name: Run throughline
      shell: bash
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_WITH: ${{ inputs.with }}
        INPUT_PULL: ${{ inputs.pull }}
        INPUT_STATE_BRANCH: ${{ inputs.state-branch }}
        THROUGHLINE_GIT_TOKEN: ${{ inputs.git-token }}
        THROUGHLINE_COMMENT_TOKEN: ${{ inputs.comment-token }}
      run: |
        case "$INPUT_COMMAND" in
          diff) flags=(--fail-on="$INPUT_FAIL_ON" --with="$INPUT_WITH" --pull="$INPUT_PULL") ;;
          nightly) flags=(--state-branch="$INPUT_STATE_BRANCH") ;;
          *) echo '::error title=throughline::The input "command" must be diff or nightly.'; exit 2 ;;
        esac
        node "$GITHUB_ACTION_PATH/dist/pipeline/cli/bin.js" ci "$INPUT_COMMAND" \
          --config="$INPUT_CONFIG" --out="$RUNNER_TEMP/throughline" "${flags[@]}"

    - name: Save this nightly for pull requests
      if: inputs.command == 'nightly'
      uses: actions/cache/save@v6
      with:
        path: |
          ${{ runner.temp }}/throughline/cache
          ${{ runner.temp }}/throughline/snapshots
          ${{ runner.temp }}/throughline/latest.json
        key: throughline-nightly-${{ github.run_id }}-${{ github.run_attempt }}
