# Save this as .github/workflows/tribunal.yml, and put Tribunal's repository and a commit of it in
# place of OWNER/tribunal@COMMIT.
name: Tribunal

on: pull_request

permissions:
  contents: read
  security-events: write

concurrency:
  group: tribunal-${{ github.ref }}
  cancel-in-progress: true

jobs:
  review:
    # A pull request from a fork gets no secrets.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false

      - id: tribunal
        uses: OWNER/tribunal@COMMIT
        with:
          seats: openai:gpt-5.5 anthropic:claude-opus-4-8
          fail-on: dont
          max-cost: "5"
          context: ${{ github.event.pull_request.title }}
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}

      - if: ${{ !cancelled() && steps.tribunal.outputs.sarif-file != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ steps.tribunal.outputs.sarif-file }}
          category: tribunal
