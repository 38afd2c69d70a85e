- id: rulesheet
  name: rulesheet check
  description: Checks each project that reads a staged file.
  entry: rulesheet check
  language: golang
  files: (?i)\.(csv|tsv|tab|txt|xls[xmb]?|f?ods|numbers|json|ya?ml|po)$
  # One run for all the files, so that a project is checked once.
  require_serial: true

# pre-commit never passes a deleted file, so only this hook sees a commit that just deletes a sheet or an asset.
- id: rulesheet-all
  name: rulesheet check (every project)
  description: Checks every project in the repository, whatever is staged.
  entry: rulesheet check .
  language: golang
  always_run: true
  pass_filenames: false
