- id: docchecker-lint
  name: docchecker-lint
  description: Finds the doc comments that a change made wrong.
  # No --staged: pre-commit hides unstaged edits during a commit, and means them to be seen under --all-files.
  entry: docchecker-lint
  args: ["--"] # a file's name may start with a dash
  language: python
  files: '(?i)\.(pyi?|java|[cm]?js|jsx|[cm]?ts|tsx|rb|rake|rs|go|cs|php|[ch](pp|xx|\+\+)?|cc|hh|ipp|inl|tpp)$'
  require_serial: true # parallel runs would each load the model

- id: docchecker-lint-fix
  name: docchecker-lint --fix
  description: Repairs the doc comments that a change made wrong, and reports the rest.
  entry: docchecker-lint --fix
  args: ["--"]
  language: python
  files: '(?i)\.(pyi?|java|[cm]?js|jsx|[cm]?ts|tsx|rb|rake|rs|go|cs|php|[ch](pp|xx|\+\+)?|cc|hh|ipp|inl|tpp)$'
  require_serial: true
