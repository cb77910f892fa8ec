name: Tribunal review
description: Models from different vendors review a pull request, and every quote that they cite is checked.
branding:
  icon: check-square
  color: gray-dark

inputs:
  seats:
    description: Two or more seats of different families, apart by spaces, commas or line breaks.
    required: true
  fail-on:
    description: The outcomes that fail the step, of dont, human-call and decide-after-check. Empty for none.
    default: dont
  fail-on-pause:
    description: Whether a review with no verdict, as when a seat is out of quota, fails the step.
    default: "true"
  base:
    description: The commit that the change is measured from. By default the pull request's base branch.
    default: ""
  question:
    description: What to look at most closely.
    default: ""
  context:
    description: What the seats should also know.
    default: ""
  brief:
    description: A brief in Markdown, YAML or JSON.
    default: ""
  config:
    description: A config file. It is trusted in full, so do not take it from a stranger's pull request.
    default: ""
  max-cost:
    description: Pause before passing this many US dollars.
    default: ""
  max-calls:
    description: Pause before passing this many calls.
    default: ""
  timeout:
    description: The deadline of each call, in seconds.
    default: ""
  run-checks:
    description: Whether to run the seats' scripts, in a sandbox.
    default: "false"
  use-api-keys:
    description: Whether CLI seats may bill the API keys in the step's environment.
    default: "true"
  working-directory:
    description: Where the repository is checked out.
    default: .

outputs:
  state:
    description: finished, paused, interrupted or error.
    value: ${{ steps.review.outputs.state }}
  outcome:
    description: ship, dont, human-call or decide-after-check. Empty with no verdict.
    value: ${{ steps.review.outputs.outcome }}
  sarif-file:
    description: The findings as SARIF. Empty with no verdict.
    value: ${{ steps.review.outputs.sarif-file }}
  record:
    description: The run's folder, with every prompt and answer. Empty if no run started.
    value: ${{ steps.review.outputs.record }}

runs:
  using: composite
  steps:
    - name: Build Tribunal
      shell: bash
      run: cd "$GITHUB_ACTION_PATH" && npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run build
    - name: Review
      id: review
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: exec node "$GITHUB_ACTION_PATH/action/review.js"
      env:
        # As data in the environment, so that no input is ever part of a script.
        TRIBUNAL_INPUTS: ${{ toJSON(inputs) }}
