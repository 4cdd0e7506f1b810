#!/usr/bin/env bash
# The step of action.yml that runs in the checked repository. Both commands always run, and the worse exit status counts.
set -uo pipefail
plugwright() { node "$GITHUB_ACTION_PATH/dist/cli.js" "$@"; }

# The repository may be checked out below the workspace, and annotations name files from its root. Git's own search
# would also accept a folder that only imitates a repository.
case $INPUT_PATH in /*) ;; *) INPUT_PATH=$PWD/$INPUT_PATH ;; esac
root=$INPUT_PATH
while [ ! -e "$root/.git" ] && [ "$root" != "$(dirname "$root")" ]; do root=$(dirname "$root"); done
if [ -e "$root/.git" ]; then cd "$root" || exit 2; fi

plugwright check --format github ${INPUT_MAX_WARNINGS:+"--max-warnings=$INPUT_MAX_WARNINGS"} -- "$INPUT_PATH"
check=$?

base=${INPUT_BASE:-${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF}}
if [ -z "$base" ]; then
  echo "Access was not compared: this is no pull request, and the input \"base\" is not set." | tee -a "$GITHUB_STEP_SUMMARY"
  exit "$check"
fi

# actions/checkout fetches a single commit. If this fails, as without credentials, Plugwright says what to do.
if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
  git fetch --quiet --unshallow --no-tags --no-recurse-submodules origin "$(git rev-parse HEAD)" \
    "+refs/heads/*:refs/remotes/origin/*" "+refs/tags/*:refs/tags/*"
fi
# Such a checkout has no local branch.
exists() { git rev-parse --quiet --verify --end-of-options "$1" > /dev/null; }
if ! exists "$base" && exists "origin/$base"; then base=origin/$base; fi

plugwright access --base="$base" --format markdown ${INPUT_FAIL_ON:+"--fail-on=$INPUT_FAIL_ON"} -- "$INPUT_PATH" >> "$GITHUB_STEP_SUMMARY"
access=$?
if [ "$access" = 1 ]; then
  echo "::error title=Access changes::Access has changed, or could not be compared. The job summary lists the changes."
fi
exit $((check > access ? check : access))
