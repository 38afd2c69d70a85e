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
    # Each folder lists all that it may import. Tests may import anything.
    depguard:
      rules:
        # Leaves.
        run-time:
          files: ["${config-path}/codegen/table/**", "!$test"]
          allow: [$gostd]
        messages:
          files:
            - "${config-path}/internal/base/{lazy,lists,words,message,exact,parallel,atomicfile}/**"
            - "${config-path}/schema/diag/**"
            - "!$test"
          allow:
            - $gostd
            - &lists github.com/rulesheet/rulesheet/internal/base/lists
            - &words github.com/rulesheet/rulesheet/internal/base/words
            - &message github.com/rulesheet/rulesheet/internal/base/message
            - golang.org/x/sys
        base:
          files: ["${config-path}/internal/base/**", "!${config-path}/internal/base/{glob,header}/**", "!$test"]
          allow:
            - $gostd
            - &base github.com/rulesheet/rulesheet/internal/base/
            - &diag github.com/rulesheet/rulesheet/schema/diag
            - &text golang.org/x/text
            - &term golang.org/x/term
            - golang.org/x/sys
            - github.com/mattn/go-runewidth
            - github.com/goccy/go-yaml
        base-on-sheets:
          files: ["${config-path}/internal/base/{glob,header}/**", "!$test"]
          allow: [$gostd, *base, *diag, &ingest github.com/rulesheet/rulesheet/ingest$, github.com/bmatcuk/doublestar]
        # Files to grids, with no knowledge of types.
        ingest:
          files: ["${config-path}/ingest/*.go", "!$test"]
          allow:
            - $gostd
            - *base
            - *diag
            - github.com/rulesheet/rulesheet/ingest/internal/
            - &excelize github.com/xuri/excelize
            - *text
            - github.com/klauspost/compress
            - github.com/wlynxg/chardet
        ingest-parts:
          files: ["${config-path}/ingest/internal/**", "!$test"]
          allow: [$gostd, *base, github.com/xuri/efp]
        # Grids to proven tables, with no knowledge of file formats or output.
        schema-parts:
          files: ["${config-path}/schema/internal/**", "!$test"]
          allow: [$gostd, *base, *diag, *ingest, &schema-parts github.com/rulesheet/rulesheet/schema/internal/]
        schema:
          files: ["${config-path}/schema/*.go", "!$test"]
          allow: [$gostd, *base, *diag, *ingest, *schema-parts]
        odds:
          files: ["${config-path}/schema/odds/**", "!$test"]
          allow: [$gostd, *base, *diag, &schema github.com/rulesheet/rulesheet/schema$]
        rule:
          files: ["${config-path}/schema/rule/**", "!$test"]
          allow:
            - $gostd
            - *base
            - *diag
            - *schema
            - *schema-parts
            - &odds github.com/rulesheet/rulesheet/schema/odds
            - github.com/expr-lang/expr
        constraint:
          files: ["${config-path}/schema/constraint/**", "!$test"]
          allow: [$gostd, *base, *diag, *schema, *schema-parts, github.com/santhosh-tekuri/jsonschema]
        prices:
          files: ["${config-path}/internal/economy/prices/**", "!$test"]
          allow: [$gostd, *base]
        economy:
          files: ["${config-path}/internal/economy/*.go", "!$test"]
          allow:
            - $gostd
            - *base
            - *diag
            - *schema
            - github.com/rulesheet/rulesheet/schema/odds
            - &economy github.com/rulesheet/rulesheet/internal/economy
        band:
          files: ["${config-path}/internal/band/**", "!$test"]
          allow: [$gostd, *base, *schema, &band github.com/rulesheet/rulesheet/internal/band]
        texts:
          files: ["${config-path}/internal/texts/**", "!$test"]
          allow: [$gostd, *base, *diag, *schema]
        check:
          files: ["${config-path}/schema/check/**", "!$test"]
          allow:
            - $gostd
            - *base
            - *diag
            - *schema
            - *schema-parts
            - *odds
            - &rule github.com/rulesheet/rulesheet/schema/rule
            - *text
            - *economy
            - *band
            - &texts github.com/rulesheet/rulesheet/internal/texts
            - &txtar golang.org/x/tools/txtar
        projectfile:
          files: ["${config-path}/schema/projectfile/**", "!$test"]
          allow:
            - $gostd
            - *base
            - *diag
            - *ingest
            - *schema
            - *rule
            - github.com/rulesheet/rulesheet/schema/constraint
            - &mod golang.org/x/mod
        project:
          files: ["${config-path}/schema/project/**", "!$test"]
          allow:
            - $gostd
            - *base
            - *diag
            - *schema
            - *texts
            - github.com/rulesheet/rulesheet/schema/check
            - github.com/rulesheet/rulesheet/schema/projectfile
        # Tables to output. A back end reads the plan and not the schema.
        ir:
          files: ["${config-path}/codegen/internal/ir/**", "!$test"]
          allow: [$gostd, *base, *schema, *odds]
        wire:
          files: ["${config-path}/codegen/internal/wire/**", "!$test"]
          allow: [$gostd, *base, &ir github.com/rulesheet/rulesheet/codegen/internal/ir]
        back-ends:
          files: ["${config-path}/codegen/internal/**", "!${config-path}/codegen/internal/{ir,wire,golden}/**", "!$test"]
          allow:
            - $gostd
            - *base
            - *ir
            - github.com/rulesheet/rulesheet/codegen/internal/emit
            - github.com/rulesheet/rulesheet/codegen/internal/wire
            - github.com/dave/jennifer
        codegen:
          files: ["${config-path}/codegen/*.go", "!$test"]
          allow:
            - $gostd
            - *base
            - *schema
            - github.com/rulesheet/rulesheet/codegen/internal/
            - &table github.com/rulesheet/rulesheet/codegen/table
        generated:
          files: ["${config-path}/generated/**", "${config-path}/codegen/internal/golden/**", "!$test"]
          allow: [$gostd, *table]
        # The rulesheet command, which builds without the games.
        print:
          files: ["${config-path}/internal/print/**", "!$test"]
          allow:
            - $gostd
            - *base
            - *ingest
            - &schemas github.com/rulesheet/rulesheet/schema
            - &print github.com/rulesheet/rulesheet/internal/print/
            - github.com/rulesheet/rulesheet/internal/command/diff
            - github.com/gocarina/gocsv
        command-parts:
          files: ["${config-path}/internal/command/internal/**", "!$test"]
          allow:
            - $gostd
            - *base
            - *ingest
            - *schemas
            - *excelize
            - github.com/rulesheet/rulesheet/internal/command/internal/opc
            - github.com/klauspost/compress
        commands:
          files: ["${config-path}/internal/command/**", "!$test"]
          allow:
            - $gostd
            - *base
            - *ingest
            - *schemas
            - &codegen github.com/rulesheet/rulesheet/codegen$
            - *print
            - &command github.com/rulesheet/rulesheet/internal/command/
            - *excelize
            - *text
            - *mod
            - *economy
            - *band
            - *texts
            - github.com/emicklei/proto
            - github.com/fsnotify/fsnotify
            - github.com/klauspost/compress
        rulesheet:
          files: ["${config-path}/cmd/rulesheet/**", "!$test"]
          allow: [$gostd, *base, *schemas, *print, *command, &cobra github.com/spf13/, *term, github.com/cli/browser]
        # The games, which link no Excel or YAML code.
        engines:
          files: ["${config-path}/rules/**", "!$test"]
          allow:
            - $gostd
            - *lists
            - *message
            - *words
            - *table
            - &generated github.com/rulesheet/rulesheet/generated/
            - &rules github.com/rulesheet/rulesheet/rules/
        play:
          files: ["${config-path}/internal/play/**", "${config-path}/cmd/ruleplay/**", "!$test"]
          allow:
            - $gostd
            - *lists
            - *message
            - *words
            - github.com/rulesheet/rulesheet/internal/base/termtext
            - github.com/rulesheet/rulesheet/internal/base/atomicfile
            - github.com/rulesheet/rulesheet/internal/base/site
            - modernc.org/sqlite
            - *table
            - *generated
            - *rules
            - github.com/rulesheet/rulesheet/internal/play
            - *cobra
            - *term
        # For developers. Nothing above may import these.
        developers:
          files: ["${config-path}/internal/{cmd,testkit}/**", "!$test"]
          allow:
            - $gostd
            - *base
            - *schemas
            - *codegen
            - *generated
            - *rules
            - github.com/rulesheet/rulesheet/internal/testkit/
            - github.com/rulesheet/rulesheet/internal/play/
            - *excelize
            - *txtar
            - github.com/rogpeppe/go-internal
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
