name: Plugwright
description: Check Ravel teams and RevoEngine definitions, and show what a pull request lets agents do.
branding:
  icon: shield
  color: blue
inputs:
  path:
    description: The folder to check, from the workspace's root.
    default: "."
  base:
    description: The branch, tag or commit to compare access with. By default, the branch that the pull request goes into.
    default: ""
  fail-on:
    description: Set to `wider` or `any` to fail the job on such access changes.
    default: ""
  max-warnings:
    description: Fail the job when `check` has more warnings than this.
    default: ""
runs:
  using: composite
  steps:
    # From the action's own source: a copy in the checked repository could have been replaced by the pull request.
    - name: Build Plugwright
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --ignore-scripts --include=dev --no-audit --no-fund && node esbuild.mjs
    - name: Check, and compare access
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/github-action.sh"
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_MAX_WARNINGS: ${{ inputs.max-warnings }}
