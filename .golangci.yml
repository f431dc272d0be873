version: '2'

run:
  tests: true

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # Text goes to buffered writers, whose Flush reports the first error, or to stderr.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (*bufio.Writer).WriteString, (*bufio.Writer).WriteByte]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # These methods implement interfaces, and are documented there.
      - path: ^engine/internal/(asynccontext|diagnose|invent|meter|realm|sched)/
        text: 'exported method .* should have comment'

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
