# Save this as .github/workflows/tribunal.yml, and put Tribunal's repository and a commit of it in
# place of OWNER/tribunal@COMMIT.
name: Tribunal

on:
  pull_request:
  # For a reply of "/tribunal dismiss REASON".
  pull_request_review_comment:
    types: [created]

permissions:
  contents: read
  pull-requests: write
  # These two serve only the upload of SARIF, below.
  actions: read
  security-events: write

jobs:
  review:
    # A skipped job counts as passed, so the one for any other reply must not have the check's name.
    name: ${{ (github.event_name == 'pull_request' || startsWith(github.event.comment.body, '/tribunal dismiss')) && 'review' || 'reply' }}
    # A pull request from a fork gets no secrets.
    if: >-
      github.event.pull_request.head.repo.full_name == github.repository &&
      (github.event_name == 'pull_request' || startsWith(github.event.comment.body, '/tribunal dismiss'))
    concurrency:
      group: tribunal-${{ github.event.pull_request.number }}
      cancel-in-progress: ${{ github.event_name == 'pull_request' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          # By default it checks out a merge commit, whose line numbers can differ.
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false

      - name: Set up the sandbox
        run: |
          sudo apt-get update
          sudo apt-get install --yes bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0

      # Install the project's dependencies here, if the seats' scripts are to use them.

      - id: tribunal
        uses: OWNER/tribunal@COMMIT
        with:
          seats: openai:gpt-5.5 anthropic:claude-opus-4-8
          comment: true
          run-checks: true
          max-cost: "5"
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}

      # To use code scanning, set the repository's variable TRIBUNAL_SARIF to true. A private
      # repository needs GitHub Code Security for it.
      - if: ${{ !cancelled() && vars.TRIBUNAL_SARIF == 'true' && steps.tribunal.outputs.sarif-file != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ steps.tribunal.outputs.sarif-file }}
          category: tribunal
          ref: refs/pull/${{ github.event.pull_request.number }}/head
          sha: ${{ github.event.pull_request.head.sha }}
