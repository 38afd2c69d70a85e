version: "2"

run:
  timeout: 8m

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - lll
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    gocognit:
      min-complexity: 30
    lll:
      line-length: 130
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: error-strings
        - name: errorf
        - name: indent-error-flow
        - name: receiver-naming
        - name: unreachable-code
        - name: unused-parameter
        - name: var-naming
    # Imports run one way: sheets, schema, checks, generator, generated code, engines.
    depguard:
      rules:
        leaves:
          list-mode: strict
          files: ["**/codegen/table/**", "**/schema/diag/**", "!$test"]
          allow: [$gostd]
        ingest:
          list-mode: lax
          files: ["**/ingest/*.go", "!$test"]
          allow: [github.com/rulesheet/rulesheet/schema/diag, github.com/rulesheet/rulesheet/codegen/table]
          deny:
            - {pkg: github.com/rulesheet/rulesheet/schema, desc: reading files knows nothing of types}
            - {pkg: github.com/rulesheet/rulesheet/codegen, desc: reading files knows nothing of output}
        schema:
          list-mode: lax
          files: ["**/schema/**", "!$test"]
          allow: [github.com/rulesheet/rulesheet/codegen/table]
          deny:
            - {pkg: github.com/rulesheet/rulesheet/codegen, desc: the schema knows nothing of output}
            - {pkg: github.com/xuri/excelize, desc: file formats belong to ingest}
        generator:
          list-mode: lax
          files: ["**/codegen/*.go", "**/codegen/internal/**", "!$test"]
          deny:
            - {pkg: github.com/rulesheet/rulesheet/ingest, desc: the generator knows nothing of sheets}
        compiler:
          list-mode: lax
          files: ["**/ingest/*.go", "**/schema/**", "**/codegen/*.go", "**/cmd/rulesheet/**", "!$test"]
          deny:
            - {pkg: github.com/rulesheet/rulesheet/generated, desc: the compiler builds without its output}
            - {pkg: github.com/rulesheet/rulesheet/rules/, desc: the compiler builds without the engines}
        engines:
          list-mode: lax
          files: ["**/rules/**", "**/internal/play/**", "**/cmd/ruleplay/**", "!$test"]
          allow: [github.com/rulesheet/rulesheet/codegen/table]
          deny:
            - {pkg: github.com/rulesheet/rulesheet/ingest, desc: an engine links no Excel code}
            - {pkg: github.com/rulesheet/rulesheet/schema, desc: an engine links no YAML code}
            - {pkg: github.com/rulesheet/rulesheet/codegen, desc: an engine needs only codegen/table}
  exclusions:
    presets: [std-error-handling]
    rules:
      # A long string that ends its line stays whole, so that grep finds it.
      - linters: [lll]
        source: '^\s*[^"`]{0,50}("([^"\\]|\\.){70,}"|`[^`]{70,}`)[,)]*$'

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
