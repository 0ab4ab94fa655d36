name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "23 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

env:
  CHECKPOINT_DISABLE: "1"

# A student's repository has another name, so there no job starts and no minute is spent.
# Go is named by its series: given go.mod, setup-go would install the series' first release.
jobs:
  test:
    if: github.event.repository.name == 'tfkata' && github.event_name != 'schedule'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version: "1.26"
          check-latest: true
      - id: opentofu
        shell: bash
        run: echo "version=$(cat harness/internal/judge/engine/opentofu-version.txt)" >>"$GITHUB_OUTPUT"
      - uses: opentofu/setup-opentofu@v2
        with:
          tofu_version: ${{ steps.opentofu.outputs.version }}
          tofu_wrapper: false
      # The command of `make test`, since Windows has no make.
      - run: go test -count=1 -timeout 25m ./harness/... ./solutions/...

  verify:
    if: github.event.repository.name == 'tfkata' && github.event_name != 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version: "1.26"
          check-latest: true
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run

  # Every week, the whole matrix on whatever is newest, so that maintainers meet a change before learners do.
  newest:
    if: github.event.repository.name == 'tfkata' && contains(fromJSON('["schedule", "workflow_dispatch"]'), github.event_name)
    strategy:
      fail-fast: false
      matrix:
        engine: [terraform, tofu]
    runs-on: ubuntu-latest
    timeout-minutes: 75
    env:
      KATA_ENGINE: ${{ matrix.engine }}
      KATA_VERIFY: full
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version: stable
          check-latest: true
      - uses: hashicorp/setup-terraform@v4
        with:
          terraform_version: latest
          terraform_wrapper: false
      - uses: opentofu/setup-opentofu@v2
        with:
          tofu_version: latest
          tofu_wrapper: false
      - run: go tool kata doctor
      - run: make --keep-going test verify
