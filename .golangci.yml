version: "2"
run:
  build-tags: [verify, bench]
linters:
  enable: [depguard, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    # The map in docs/maintainers/design.md. Every rule denies every wing, and then allows what lies below it.
    # The longer name wins, so a wing's own packages are written with a final slash or $.
    depguard:
      rules:
        base:
          list-mode: lax
          files:
            - "**/harness/internal/*/*.go"
            - "!**/harness/internal/{judge,runner,learn,teach,explain}/*.go"
            - "!$test"
          deny: &wings
            - { pkg: tfkata/harness$, desc: only specs import the harness package }
            - { pkg: tfkata/harness/katatest, desc: it is for tests }
            - { pkg: tfkata/harness/internal/judge, desc: &map imports run downwards on the map }
            - { pkg: tfkata/harness/internal/runner, desc: *map }
            - { pkg: tfkata/harness/internal/learn, desc: *map }
            - { pkg: tfkata/harness/internal/teach, desc: *map }
            - { pkg: tfkata/harness/internal/explain, desc: *map }
            - { pkg: github.com/spf13, desc: flags belong in cmd/kata }
        judge:
          list-mode: lax
          files: ["**/harness/*.go", "**/harness/internal/judge/**", "!$test"]
          deny: *wings
          allow: [tfkata/harness/internal/judge$, tfkata/harness/internal/judge/]
        runner:
          list-mode: lax
          files: ["**/harness/internal/runner/**", "!$test"]
          deny: *wings
          allow: [tfkata/harness/internal/judge/verdict]
        explain:
          list-mode: lax
          files: ["**/harness/internal/explain/**", "!$test"]
          deny: *wings
          allow: [tfkata/harness/internal/explain/]
        learn:
          list-mode: lax
          files: ["**/harness/internal/learn/**", "!$test"]
          deny: *wings
          allow:
            - tfkata/harness/internal/learn$
            - tfkata/harness/internal/learn/
            - tfkata/harness/internal/explain$
            - tfkata/harness/internal/runner$
            - tfkata/harness/internal/judge/engine
            - tfkata/harness/internal/judge/verdict
        teach:
          list-mode: lax
          files: ["**/harness/internal/teach/**", "!$test"]
          deny: *wings
          allow:
            - tfkata/harness/internal/teach/
            - tfkata/harness/internal/runner$
            - tfkata/harness/internal/judge/engine
            - tfkata/harness/internal/judge/supervisor
            - tfkata/harness/internal/judge/verdict
    misspell:
      ignore-rules: [misspelt]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [tfkata]
