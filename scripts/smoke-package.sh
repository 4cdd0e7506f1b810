#!/usr/bin/env bash
# Installs the CLI outside the checkout, from a packed file and from this repository's last commit, and runs it on an example.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

smoke() {
  local folder="$scratch/$1"
  mkdir "$folder"
  echo '{ "private": true }' > "$folder/package.json"
  npm install --prefix "$folder" --no-audit --no-fund --loglevel error "$2"
  test -f "$folder/node_modules/plugwright/schemas/json/plugwright.definition.schema.json"
  cp -r "$repository/examples/support-desk" "$folder/team"
  for command in "check --max-warnings 0" test sync "sync --frozen"; do
    # shellcheck disable=SC2086 # The words of the command are meant to split.
    (cd "$folder/team" && ../node_modules/.bin/plugwright $command)
  done
}

(cd "$repository" && npm pack --loglevel error --pack-destination "$scratch")
smoke packed "$scratch"/plugwright-*.tgz
smoke cloned "git+file://$repository"
