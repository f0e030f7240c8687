#!/usr/bin/env bash
# Writes what a release holds beside the program into build. GoReleaser runs it with the version.
set -euo pipefail
cd "$(dirname "$0")/.."
export CGO_ENABLED=0

rm -rf build
mkdir -p build/completion
go build -trimpath -pgo=off -ldflags "-s -w -X main.release=$1" -o build/ ./cmd/linkvet
build/linkvet --generate man > build/linkvet.1
gzip -9nk build/linkvet.1
build/linkvet --generate complete-bash > build/completion/linkvet.bash
build/linkvet --generate complete-zsh > build/completion/_linkvet
build/linkvet --generate complete-fish > build/completion/linkvet.fish

# Most of the libraries ask that their licence goes with the program. Some are linked on one system only.
shopt -s nullglob
for system in linux darwin windows; do
  GOOS=$system go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/linkvet
done | LC_ALL=C sort -u | while read -r module dir; do
  for file in "${dir:?}"/{LICEN,NOTIC}*; do
    printf '== %s\n\n' "$module"
    cat "$file"
    echo
  done
done > build/THIRD_PARTY_LICENSES
