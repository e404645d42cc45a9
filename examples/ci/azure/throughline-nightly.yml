# For Azure Repos. Make a pipeline of this file, and set throughlineSource. It pushes the branch throughline-state: give
# the build service "Contribute" and "Create branch".
#
# Secret pipeline variables:
#   THROUGHLINE_SITE_TOKEN  the deployment token of a Static Web App. The site holds the estate's source, and such an
#                           app is public until you restrict it
#   THROUGHLINE_GIT_TOKEN   a token that can read code, if throughline.json lists private repositories by URL
trigger: none

schedules:
  - cron: "17 2 * * *"
    branches:
      include: [main]
    # The other repositories change even when this one does not.
    always: true

pool:
  vmImage: ubuntu-latest

variables:
  # Placeholders: give the clone URL of your copy of throughline, and a commit.
  throughlineSource: https://git.example.com/OWNER/throughline.git
  throughlineRef: main

steps:
  # The folder's name is the repository's name in the site.
  - checkout: self
    fetchDepth: 0
    persistCredentials: true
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

  # The first run has nothing to restore.
  - task: DownloadPipelineArtifact@2
    displayName: Restore the last nightly
    continueOnError: true
    inputs:
      buildType: specific
      project: $(System.TeamProjectId)
      definition: $(System.DefinitionId)
      buildVersionToDownload: latestFromBranch
      branchName: $(Build.SourceBranch)
      allowPartiallySucceededBuilds: true
      artifactName: throughline
      targetPath: $(Agent.TempDirectory)

  # One archive, because an artifact leaves out the .git folders of the cached clones.
  - bash: |
      set -euo pipefail
      # Azure passes the macro of an unset variable as it is written.
      if [[ $THROUGHLINE_GIT_TOKEN == \$* ]]; then unset THROUGHLINE_GIT_TOKEN; fi
      out=$AGENT_TEMPDIRECTORY/throughline
      mkdir -p "$out"
      if [ -f "$out.tar" ]; then tar -xf "$out.tar" -C "$out"; fi
      node "$AGENT_TEMPDIRECTORY/tool/dist/pipeline/cli/bin.js" ci nightly --out "$out"
      tar -cf "$out.tar" -C "$out" cache snapshots latest.json
    displayName: Build the estate
    workingDirectory: $(Pipeline.Workspace)/s/$(Build.Repository.Name)
    env:
      THROUGHLINE_GIT_TOKEN: $(THROUGHLINE_GIT_TOKEN)

  - publish: $(Agent.TempDirectory)/throughline.tar
    artifact: throughline
    displayName: Save this nightly for pull requests

  - task: AzureStaticWebApp@0
    displayName: Publish the site
    inputs:
      workingDirectory: $(Agent.TempDirectory)/throughline
      app_location: site
      output_location: ""
      skip_app_build: true
      azure_static_web_apps_api_token: $(THROUGHLINE_SITE_TOKEN)
