# Add this job to .gitlab-ci.yml, and put the address of Tribunal's repository and a commit of it in
# place of URL and COMMIT. It needs three masked variables: OPENAI_API_KEY, ANTHROPIC_API_KEY, and
# REVIEWDOG_GITLAB_API_TOKEN, a project's access token with the scope "api".
tribunal:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  before_script:
    - git clone URL /opt/tribunal
    - (cd /opt/tribunal && git checkout COMMIT && npm ci && npm link)
    - curl -sfL https://raw.githubusercontent.com/reviewdog/reviewdog/v0.20.3/install.sh | sh -s -- -b /usr/local/bin v0.20.3
  script:
    - >-
      tribunal review --range "$CI_MERGE_REQUEST_DIFF_BASE_SHA..HEAD"
      --seat openai:gpt-5.5 --seat anthropic:claude-opus-4-8 --max-cost 5
      --format rdjson > /tmp/tribunal.json
    - reviewdog -f=rdjson -name=tribunal -reporter=gitlab-mr-discussion -filter-mode=nofilter < /tmp/tribunal.json
    # The log gets the whole verdict, with the findings that are in no changed file.
    - tribunal show --fail-on dont,human-call,decide-after-check
