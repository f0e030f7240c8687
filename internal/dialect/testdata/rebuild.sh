#!/usr/bin/env bash
# Builds the fixtures with their real generators, and writes each NAME.built anew.
#   rebuild.sh [NAME...]
# NAME.sh runs in a copy of the fixture, says which programs it needs, and builds into the folder that it is given.
set -euo pipefail
cd "$(dirname "$0")"
here=$PWD
[ $# -gt 0 ] || set -- $(ls -d */ | tr -d /)
for name; do
  [ -f "$name.sh" ] || continue
  work=$(mktemp -d)
  cp -r "$name" "$work/project"
  (cd "$work/project" && bash -eu "$here/$name.sh" "$work/site")
  go run ../../../dev/listbuilt "$work/site" > "$name.built"
  rm -rf "$work"
done
