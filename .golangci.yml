version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    depguard:
      rules:
        host-is-the-only-door:
          files:
            - "**/vm/**"
            - "**/stdlib/**"
            - "**/compiler/**"
            - "**/transpile/**"
            - "**/internal/{value,builtin,bytecode}/**"
            - "!$test"
          deny:
            - { pkg: os$, desc: go through internal/host }
            - { pkg: os/, desc: go through internal/host }
            - { pkg: net$, desc: go through internal/host }
            - { pkg: syscall, desc: go through internal/host }
            - { pkg: io/ioutil, desc: go through internal/host }
            - { pkg: crypto/rand, desc: go through internal/host }
            - { pkg: golang.org/x/sys, desc: go through internal/host }
    errcheck:
      exclude-functions: # they add to an error and return it, for chaining
        - (*github.com/ish-lang/ish/internal/diag.Error).With
        - (*github.com/ish-lang/ish/internal/diag.Error).WithHint
        - (*github.com/ish-lang/ish/internal/diag.Error).Suggest
        - (*github.com/ish-lang/ish/internal/resolve.checker).fail
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^(time\.(Now|Since|Until|Sleep|Local)|filepath\.(Abs|EvalSymlinks|Glob|Walk|WalkDir)|http\.(Get|Head|Post|PostForm|Client|DefaultClient|DefaultTransport|Transport)|fmt\.Print(f|ln)?)$
          msg: go through internal/host
    misspell:
      ignore-rules: [raed]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [forbidigo]
        path-except: ^(vm|stdlib|compiler|transpile|internal/(value|builtin|bytecode))/
      - linters: [forbidigo]
        path: _test\.go$

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/ish-lang/ish]
