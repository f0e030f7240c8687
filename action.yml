name: linkvet
description: Check the links of a folder or a live site, with annotations and a job summary
branding:
  icon: link
  color: blue
inputs:
  args:
    description: The inputs and flags of linkvet, quoted as in a shell. Nothing in them is expanded.
    default: .
  fail:
    description: Whether broken links fail the step. A check that cannot run always does.
    default: "true"
outputs:
  exit-code:
    description: The exit status of linkvet
    value: ${{ steps.check.outputs.exit-code }}
  report:
    description: The path of the report in Markdown
    value: ${{ steps.check.outputs.report }}
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false
    - name: Build linkvet
      shell: bash
      run: GOWORK=off go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/linkvet/" ./cmd/linkvet
    - name: Check links
      id: check
      shell: bash
      env:
        ARGS: ${{ inputs.args }}
        FAIL: ${{ inputs.fail }}
      run: |
        words=()
        xargs printf '%s\0' <<< "$ARGS" > "$RUNNER_TEMP/linkvet/args"
        while IFS= read -r -d '' arg; do words+=("$arg"); done < "$RUNNER_TEMP/linkvet/args"
        report=$RUNNER_TEMP/linkvet/report.md
        : > "$report"
        status=0
        "$RUNNER_TEMP/linkvet/linkvet" --format github --output "$report" "${words[@]}" || status=$?
        cat "$report" >> "$GITHUB_STEP_SUMMARY"
        printf 'exit-code=%s\nreport=%s\n' "$status" "$report" >> "$GITHUB_OUTPUT"
        if [ "$status" != 1 ] || [ "$FAIL" != false ]; then exit "$status"; fi
