version: 2
project_name: rulesheet

builds:
  - main: ./cmd/rulesheet
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  # With no version in the name, a link to the latest release keeps working.
  - name_template: "rulesheet_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README*, LICENSE*, docs/**/*]

checksum:
  name_template: checksums.txt

release:
  github: {owner: rulesheet, name: rulesheet}
  draft: true
