# For Azure Repos. Make a pipeline of this file, set throughlineSource, and add the pipeline to the target branch's
# build validation policy. Allow the build service to "Contribute to pull requests".
#
# Pipeline variables:
#   THROUGHLINE_NIGHTLY    the id of the nightly pipeline, once there is one
#   THROUGHLINE_GIT_TOKEN  secret; a token that can read code, if throughline.json lists private repositories by URL
trigger: none

pool:
  vmImage: ubuntu-latest

variables:
  # Placeholders: give the clone URL of your copy of throughline, and a commit.
  throughlineSource: https://git.example.com/OWNER/throughline.git
  throughlineRef: main

steps:
  # The folder's name is the repository's name in the report.
  - checkout: self
    fetchDepth: 0
    path: s/$(Build.Repository.Name)

  - task: UseNode@1
    inputs:
      version: 24.x

  - bash: |
      set -euo pipefail
      git clone --quiet "$THROUGHLINESOURCE" tool
      cd tool
      git checkout --quiet "$THROUGHLINEREF"
      npm ci --include=dev --no-audit --no-fund
    displayName: Install throughline
    workingDirectory: $(Agent.TempDirectory)

  - task: DownloadPipelineArtifact@2
    displayName: Restore the last nightly
    condition: and(succeeded(), ne(variables.THROUGHLINE_NIGHTLY, ''))
    continueOnError: true
    inputs:
      buildType: specific
      project: $(System.TeamProjectId)
      definition: $(THROUGHLINE_NIGHTLY)
      buildVersionToDownload: latestFromBranch
      branchName: refs/heads/main
      allowPartiallySucceededBuilds: true
      artifactName: throughline
      targetPath: $(Agent.TempDirectory)

  # Add --fail-on contracts to fail the job on a broken contract.
  - bash: |
      set -euo pipefail
      # Azure passes the macro of an unset variable as it is written.
      if [[ $THROUGHLINE_GIT_TOKEN == \$* ]]; then unset THROUGHLINE_GIT_TOKEN; fi
      out=$AGENT_TEMPDIRECTORY/throughline
      mkdir -p "$out"
      if [ -f "$out.tar" ]; then tar -xf "$out.tar" -C "$out"; fi
      node "$AGENT_TEMPDIRECTORY/tool/dist/pipeline/cli/bin.js" ci diff --out "$out"
    displayName: Report the change
    workingDirectory: $(Pipeline.Workspace)/s/$(Build.Repository.Name)
    env:
      THROUGHLINE_COMMENT_TOKEN: $(System.AccessToken)
      THROUGHLINE_GIT_TOKEN: $(THROUGHLINE_GIT_TOKEN)
