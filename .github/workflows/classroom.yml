name: Autograding Tests

on:
  push:
    # A push that changes no exercise would only repeat the last score.
    paths:
      - steps/**
      - modules/incidents/**
      - "!**.md"
  repository_dispatch:
  workflow_dispatch:

permissions:
  contents: read

# A newer push to the same branch cancels the run before it.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CHECKPOINT_DISABLE: "1"
  # Further flags for `kata grade`, such as '--steps 1-5 --partial'.
  # Put them between the quotes, or into a variable of the organisation.
  GRADE_FLAGS: ${{ vars.KATA_GRADE_FLAGS || '' }}

jobs:
  run-autograding-tests:
    if: github.actor != 'github-classroom[bot]'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      # Its own cache is saved only when the job succeeds, which takes a perfect score.
      - id: go
        uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
          cache: false

      - id: cache
        uses: actions/cache/restore@v6
        with:
          key: go-${{ runner.os }}-${{ steps.go.outputs.go-version }}-${{ hashFiles('go.sum') }}
          path: |
            ~/.cache/go-build
            ~/go/pkg/mod

      # The wrapper would add its own lines to the engine's JSON.
      - uses: opentofu/setup-opentofu@v2
        with:
          tofu_version: 1.11.5
          tofu_wrapper: false

      - name: Grade
        id: grade
        run: |
          read -ra flags <<<"$GRADE_FLAGS"
          go tool kata grade "${flags[@]}" --format classroom --summary "$RUNNER_TEMP/summary.md" >>"$GITHUB_OUTPUT"
          cat "$RUNNER_TEMP/summary.md" >>"$GITHUB_STEP_SUMMARY"

      - if: always() && steps.cache.outcome == 'success' && steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v6
        with:
          key: ${{ steps.cache.outputs.cache-primary-key }}
          path: |
            ~/.cache/go-build
            ~/go/pkg/mod

      - name: Autograding Reporter
        uses: classroom-resources/autograding-grading-reporter@v1
        # In the kata's own repository the steps are unsolved on purpose.
        continue-on-error: ${{ github.event.repository.name == 'tfkata' }}
        env:
          MODULES_RESULTS: ${{ steps.grade.outputs.MODULES_RESULTS }}
          PREDICTIONS_RESULTS: ${{ steps.grade.outputs.PREDICTIONS_RESULTS }}
        with:
          runners: modules,predictions
