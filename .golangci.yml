version: "2"
run:
  build-tags: [verify, bench]
linters:
  enable: [errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      ignore-rules: [misspelt]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [tfkata]
