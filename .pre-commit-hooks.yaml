- id: ish-fmt
  name: ish fmt
  description: Format ish scripts.
  entry: ish fmt
  language: golang
  files: \.ish$
- id: ish-check
  name: ish check
  description: Find mistakes in ish scripts without running them.
  entry: ish check
  language: golang
  files: \.ish$
