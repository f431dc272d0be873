version: '2'

run:
  tests: true

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - depguard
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
    # The direction of imports, as drawn in docs/architecture.md. Tests may import what they test with.
    depguard:
      rules:
        engine:
          files: ['**/engine/**', '!$test']
          deny:
            - { pkg: evloop/host, desc: the engine knows no host }
            - { pkg: evloop/cmd, desc: the engine knows no command }
        engine-rooms:
          files: ['**/engine/internal/**', '!$test']
          deny:
            - { pkg: evloop/engine/internal/realm, desc: only package engine joins the rooms }
            - { pkg: evloop/engine/internal/search, desc: only package engine joins the rooms }
            - { pkg: evloop/engine/internal/diagnose, desc: only package engine joins the rooms }
        scheduler:
          files: ['**/engine/internal/{sched,diagnose,timeline,trace}/*', '!$test']
          list-mode: strict
          allow:
            - $gostd
            - evloop/engine/internal/fingerprint
            - evloop/engine/internal/footprint
            - evloop/engine/internal/loose
            - evloop/engine/internal/sched
            - evloop/engine/internal/snippet
            - evloop/engine/internal/timeline
            - evloop/engine/internal/trace
        search:
          files: ['**/engine/internal/search/*', '!$test']
          deny:
            - { pkg: github.com/dop251/goja, desc: the search reads only summaries of runs }
        fast-path:
          files: ['**/engine/**', '!**/engine/internal/{lower,meter,script}/*', '!$test']
          deny:
            - { pkg: evloop/engine/internal/fastloop, desc: it stays behind meter.FastPath }
        unsafe:
          files: [$all, '!**/engine/internal/gojax/*']
          deny:
            - { pkg: unsafe, desc: goja's private layout is for package gojax alone }
        node:
          files: ['**/hostnode/**']
          deny:
            - { pkg: evloop/hostbrowser, desc: hosts share code through engine/web }
            - { pkg: evloop/cmd, desc: a host knows no command }
        browser:
          files: ['**/hostbrowser/**']
          deny:
            - { pkg: evloop/hostnode, desc: hosts share code through engine/web }
            - { pkg: evloop/cmd, desc: a host knows no command }
        # Features register with a loop, and a loop names no feature.
        loops:
          files: ['**/hostnode/internal/uv/*', '**/hostbrowser/internal/loop/*', '!$test']
          list-mode: strict
          allow:
            - $gostd
            - github.com/dop251/goja
            - evloop/engine
            - evloop/hostnode/internal/cost
            - evloop/hostnode/internal/profile
            - evloop/hostbrowser/internal/profile
        options:
          files: ['**/cmd/evloop/internal/{options,playground}/*']
          deny:
            - { pkg: github.com/spf13/cobra, desc: the playground reads flags too and must stay small }
        embeddable:
          files: ['**/cmd/evloop/internal/{expect,explain,hosts,input,looks,oracle,perfetto,quiz,render,runner,units,viewer}/*', '!$test']
          deny:
            - { pkg: github.com/spf13, desc: answers need no command line }
            - { pkg: github.com/fsnotify, desc: answers need no watcher }
            - { pkg: os/exec, desc: answers need no child process }
            - { pkg: evloop/cmd/evloop/internal/supervise, desc: answers need no child process }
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
