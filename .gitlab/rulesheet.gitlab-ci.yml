# A GitLab job that checks a project's sheets. Include it, and set these variables on the job:
#   RULESHEET_VERSION  the release to install
#   RULESHEET_PROJECT  the project file or its folder
#   RULESHEET_STRICT   true to fail on warnings too
#   RULESHEET_BREAKING true to fail a merge request that would harm released programs or players' saves
rulesheet:
  stage: test
  image: golang:1.26
  variables:
    RULESHEET_VERSION: latest
    RULESHEET_PROJECT: .
    RULESHEET_STRICT: "false"
    RULESHEET_BREAKING: "false"
    CLICOLOR_FORCE: "1"
    GIT_DEPTH: "0"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  before_script:
    - go install "github.com/rulesheet/rulesheet/cmd/rulesheet@$RULESHEET_VERSION"
  script:
    # The reports come first and cannot fail the job; the last two commands are the gate.
    - set -- --project="$RULESHEET_PROJECT" --strict="$RULESHEET_STRICT"
    - rulesheet check "$@" --format=gitlab > rulesheet-quality.json || true
    - rulesheet check "$@" --format=junit > rulesheet-junit.xml || true
    - |
      if [ -n "${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}" ]; then
        rulesheet diff "$1" --breaking="$RULESHEET_BREAKING" --format=markdown "$CI_MERGE_REQUEST_DIFF_BASE_SHA" > rulesheet-diff.md || true
      fi
    - rulesheet check "$@"
    - |
      if [ -n "${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}" ] && [ "$RULESHEET_BREAKING" != false ]; then
        rulesheet diff "$1" --breaking="$RULESHEET_BREAKING" "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
      fi
  artifacts:
    when: always
    expose_as: Rule table changes
    paths:
      - rulesheet-diff.md
    reports:
      codequality: rulesheet-quality.json
      junit: rulesheet-junit.xml
