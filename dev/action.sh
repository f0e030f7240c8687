#!/usr/bin/env bash
# The step of action.yml that runs linkvet. ARGS, FAIL and BASE come from there.
set -euo pipefail
work=$RUNNER_TEMP/linkvet
report=$work/report.md

words=()
xargs printf '%s\0' <<< "$ARGS" > "$work/args"
while IFS= read -r -d '' word; do [ -z "$word" ] || words+=("$word"); done < "$work/args"

# A checkout of linkvet beside the site is no part of it. The flag would replace the config's own list.
own=$(cd "$GITHUB_ACTION_PATH" && pwd)
if [[ $own == "$PWD"/* ]] && ! grep -qs exclude-path linkvet.toml; then
  words+=(--exclude-path "${own#"$PWD"/}/**")
fi

run() {
  : > "$report"
  status=0
  "$work/linkvet" --format github --output "$report" "$@" ${words[@]+"${words[@]}"} 2> "$work/errors" || status=$?
}

has_base() { git merge-base "$BASE" HEAD > /dev/null 2>&1; }

if [ -n "$BASE" ] && git rev-parse --git-dir > /dev/null 2>&1; then
  # The event's base may be older than the one that GitHub merged the pull request into, which is the first parent.
  if [[ ${GITHUB_REF-} == refs/pull/*/merge && ${GITHUB_SHA-} == "$(git rev-parse HEAD)" ]]; then
    BASE=$(git cat-file commit HEAD | sed -n '2s/^parent //p')
  fi
  # So one step of history is mostly enough.
  has_base || git fetch -q --no-tags --deepen=1 origin "$(git rev-parse HEAD)" || :
  has_base || git fetch -q --no-tags --unshallow origin "$BASE" "$(git rev-parse HEAD)" || git fetch -q --no-tags origin "$BASE" || :
  run --since "$BASE"
  # A built site, a live one and a run that stores what it finds have no revision to compare with.
  if [ "$status" = 2 ] && grep -qE -- '--since(: git ignores|: it compares| hides)' "$work/errors"; then run; fi
else
  run
fi

cat "$work/errors" >&2
cat "$report" >> "$GITHUB_STEP_SUMMARY"
printf 'exit-code=%s\nreport=%s\n' "$status" "$report" >> "$GITHUB_OUTPUT"
if [ "$status" != 1 ] || [ "$FAIL" != false ]; then exit "$status"; fi
