#!/usr/bin/env bash
# The step of action.yml that runs in the checked repository. Both commands always run, and the worse exit status counts.
set -uo pipefail
plugwright() { node "$GITHUB_ACTION_PATH/dist/cli.js" "$@"; }

plugwright check --format github ${INPUT_MAX_WARNINGS:+"--max-warnings=$INPUT_MAX_WARNINGS"} -- "$INPUT_PATH"
check=$?

base=${INPUT_BASE:-${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF}}
if [ -z "$base" ]; then
  echo "Access was not compared: this is no pull request, and the input \"base\" is not set." | tee -a "$GITHUB_STEP_SUMMARY"
  exit "$check"
fi

# actions/checkout fetches a single commit. If this fails, as without credentials, Plugwright says what to do.
if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
  git fetch --quiet --unshallow --no-tags --no-recurse-submodules origin "$(git rev-parse HEAD)" "+refs/heads/*:refs/remotes/origin/*"
fi

plugwright access --base="$base" --format markdown ${INPUT_FAIL_ON:+"--fail-on=$INPUT_FAIL_ON"} -- "$INPUT_PATH" >> "$GITHUB_STEP_SUMMARY"
access=$?
if [ "$access" = 1 ]; then
  echo "::error title=Access changes::Access has changed, or could not be compared. The job summary lists the changes."
fi
exit $((check > access ? check : access))
