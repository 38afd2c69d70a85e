name: rulesheet
description: Checks a game's rule tables, marks each bad cell, and shows how a pull request moves the odds.
branding:
  icon: grid
  color: green

inputs:
  project:
    description: The project file or its folder.
    default: .
  strict:
    description: Set to true to fail on warnings too.
    default: "false"
  baseline:
    description: A baseline to apply in place of the project's own.
    default: ""
  generated:
    description: Set to true to fail when the generated code is stale.
    default: "false"
  sarif:
    description: A file to write the findings to as SARIF.
    default: ""
  base:
    description: The commit or remote branch to compare with, in the job's summary. Empty compares nothing.
    default: ${{ github.event.pull_request.base.sha }}
  breaking:
    description: Set to true to fail when a change from the base would harm released programs or players' saves.
    default: "false"
  setup-go:
    description: Set to false to build rulesheet with the Go that the job already has.
    default: "true"

outputs:
  diff:
    description: The path of the comparison as Markdown, if one was made.
    value: ${{ steps.diff.outputs.file }}

# Inputs reach the scripts only through the environment, so none can become shell code.
runs:
  using: composite
  steps:
    - name: Set up Go
      if: inputs.setup-go == 'true'
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build rulesheet
      shell: bash
      run: |
        CGO_ENABLED=0 GOWORK=off go -C "$GITHUB_ACTION_PATH" build -buildvcs=false -o "$RUNNER_TEMP/rulesheet-bin/" ./cmd/rulesheet
        echo "$RUNNER_TEMP/rulesheet-bin" >> "$GITHUB_PATH"

    - name: Compare with the base
      id: diff
      shell: bash
      env:
        PROJECT: ${{ inputs.project }}
        BASE: ${{ inputs.base }}
        BREAKING: ${{ inputs.breaking }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha }}
      run: |
        case $BREAKING in
          true) [ -n "$BASE" ] || echo "::notice::There is no base, so breaking changes are not looked for." ;;
          false) ;;
          *) echo "::error::The input breaking must be true or false." && exit 2 ;;
        esac
        [ -n "$BASE" ] || exit 0
        [ -d "$PROJECT" ] && folder=$PROJECT || folder=$(dirname -- "$PROJECT")
        # The event's base goes stale as its branch moves on. The merge commit names the one that was really merged.
        if [[ $BASE == "$EVENT_BASE" && $GITHUB_REF == refs/pull/*/merge && $(git -C "$folder" rev-parse HEAD) == "$GITHUB_SHA" ]]; then
          BASE=$(git -C "$folder" cat-file commit HEAD | awk '$1 == "parent" && !seen++ { print $2 }')
        fi
        if ! git -C "$folder" rev-parse --quiet --verify --end-of-options "$BASE^{commit}" > /dev/null; then
          fetch=(fetch --quiet --no-tags)
          [ "$(git -C "$folder" rev-parse --is-shallow-repository)" = false ] || fetch+=(--depth=1)
          if git -C "$folder" "${fetch[@]}" -- origin "${BASE#origin/}"; then BASE=FETCH_HEAD; fi
        fi
        file=$(mktemp "$RUNNER_TEMP/rulesheet-diff-XXXXXX")
        status=0
        diff=(rulesheet diff --project="$PROJECT" --breaking="$BREAKING")
        "${diff[@]}" --format=markdown -- "$BASE" > "$file" || status=$?
        # The status is also 1 for errors in the sheets, which the next step judges, under its own baseline.
        if [ "$BREAKING" = true ] && [ "$status" -gt 0 ]; then
          "${diff[@]}" --format=json -- "$BASE" > "$file.json" || true
          grep -q '^  "breaking": \[\]' "$file.json" || echo "blocked=true" >> "$GITHUB_OUTPUT"
        fi
        if [ "$status" -gt 1 ]; then
          echo "::warning::rulesheet could not compare with the base; the lines above say why."
          exit 0
        fi
        cat "$file" >> "$GITHUB_STEP_SUMMARY"
        echo "file=$file" >> "$GITHUB_OUTPUT"

    - name: Check the sheets
      shell: bash
      env:
        PROJECT: ${{ inputs.project }}
        STRICT: ${{ inputs.strict }}
        BASELINE: ${{ inputs.baseline }}
        GENERATED: ${{ inputs.generated }}
        SARIF: ${{ inputs.sarif }}
      run: |
        case $GENERATED in
          true | false) ;;
          *) echo "::error::The input generated must be true or false." && exit 2 ;;
        esac
        check=(rulesheet check --project="$PROJECT" --strict="$STRICT" --baseline="$BASELINE")
        if [ -n "$SARIF" ]; then
          "${check[@]}" --format=sarif > "$SARIF" || [ -s "$SARIF" ]
        fi
        "${check[@]}" --format=github
        if [ "$GENERATED" = true ]; then
          rulesheet gen --check --project="$PROJECT"
        fi

    - name: Block breaking changes
      shell: bash
      env:
        BLOCKED: ${{ steps.diff.outputs.blocked }}
      run: |
        if [ "$BLOCKED" = true ]; then
          echo "::error::The job's summary lists breaking changes, or the base could not be compared with."
          exit 1
        fi
