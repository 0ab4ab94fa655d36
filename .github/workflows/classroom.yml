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
  grade:
    if: github.actor != 'github-classroom[bot]'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    outputs:
      MODULES_RESULTS: ${{ steps.grade.outputs.MODULES_RESULTS }}
      PREDICTIONS_RESULTS: ${{ steps.grade.outputs.PREDICTIONS_RESULTS }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      # From go.mod it would take the very patch named there.
      # Its own cache is saved only when the job succeeds, which takes a perfect score.
      - id: go
        uses: actions/setup-go@v7
        with:
          go-version: "1.26"
          check-latest: true
          cache: false

      - id: cache
        uses: actions/cache/restore@v6
        with:
          key: go-${{ runner.os }}-${{ steps.go.outputs.go-version }}-${{ hashFiles('go.sum') }}
          path: |
            ~/.cache/go-build
            ~/go/pkg/mod

      - id: tofu
        run: echo "version=$(tr -d '\r' <harness/internal/judge/engine/opentofu-version.txt)" >>"$GITHUB_OUTPUT"

      # The wrapper would add its own lines to the engine's JSON.
      - uses: opentofu/setup-opentofu@v2
        with:
          tofu_version: ${{ steps.tofu.outputs.version }}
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

      # The summary's first line ends with the score, such as 18/80.
      - name: Score
        # In the kata's own repository the steps are unsolved on purpose.
        continue-on-error: ${{ github.event.repository.name == 'tfkata' }}
        run: |
          score=$(sed -n '1s/.*: //p' "$RUNNER_TEMP/summary.md")
          echo "Score: $score"
          test "${score%/*}" -eq "${score#*/}"

  # This hands the points to services that read GitHub Classroom's reporter. Without such a service, delete it.
  # It is a job of its own, because a runner loads all of a job's actions before the first step:
  # one that is gone, or whose Node is, would fail the job before anything was graded.
  run-autograding-tests:
    needs: grade
    if: ${{ !cancelled() && needs.grade.outputs.MODULES_RESULTS != '' }}
    runs-on: ubuntu-latest
    timeout-minutes: 5
    continue-on-error: true
    steps:
      - name: Autograding Reporter
        uses: classroom-resources/autograding-grading-reporter@v1
        continue-on-error: ${{ github.event.repository.name == 'tfkata' }}
        env:
          MODULES_RESULTS: ${{ needs.grade.outputs.MODULES_RESULTS }}
          PREDICTIONS_RESULTS: ${{ needs.grade.outputs.PREDICTIONS_RESULTS }}
        with:
          runners: modules,predictions
