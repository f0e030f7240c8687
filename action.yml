name: linkvet
description: Check the links of a folder or a live site, with annotations and a job summary
branding:
  icon: link
  color: blue
inputs:
  args:
    description: The inputs and flags of linkvet, quoted as in a shell. Nothing in them is expanded.
    default: .
  since:
    description: Whether a pull request of the repository's sources is judged only on what it changed.
    default: "true"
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
    # setup-go would change the Go of the caller's later steps. The runner's own fetches the toolchain that go.mod names.
    - name: Build linkvet
      shell: bash
      run: GOWORK=off GOTOOLCHAIN=auto go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/linkvet/" ./cmd/linkvet
    - name: Check links
      id: check
      shell: bash
      env:
        ARGS: ${{ inputs.args }}
        FAIL: ${{ inputs.fail }}
        BASE: ${{ inputs.since != 'false' && github.event.pull_request.base.sha || '' }}
      run: bash "$GITHUB_ACTION_PATH/dev/action.sh"
