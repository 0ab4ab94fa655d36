name: Autograding Tests

on:
  push:
    # A push that changes no exercise would only repeat the last score.
    paths:
      - steps/**
      - modules/**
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

# GitHub Classroom takes no score from a workflow with a second job.
jobs:
  run-autograding-tests:
    if: github.actor != 'github-classroom[bot]'
    runs-on: ubuntu-latest
    timeout-minutes: 15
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
        run: |
          read -ra flags <<<"$GRADE_FLAGS"
          go tool kata grade "${flags[@]}" --format classroom50 \
            --output "$RUNNER_TEMP/result.json" --summary "$RUNNER_TEMP/summary.md"
          cat "$RUNNER_TEMP/summary.md" >>"$GITHUB_STEP_SUMMARY"

      - if: always() && steps.cache.outcome == 'success' && steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v6
        with:
          key: ${{ steps.cache.outputs.cache-primary-key }}
          path: |
            ~/.cache/go-build
            ~/go/pkg/mod

      # Classroom services read the points from these two notices.
      - name: Score
        # Only the maintainers' copy has this file. There the steps are unsolved on purpose.
        continue-on-error: ${{ hashFiles('solutions/targets.mk') != '' }}
        run: |
          score=$(sed -n 's/^  "score": \(.*\),/\1/p' "$RUNNER_TEMP/result.json")
          maximum=$(sed -n 's/^  "max-score": \(.*\),/\1/p' "$RUNNER_TEMP/result.json")
          echo "::notice title=Autograding complete::Points $score/$maximum"
          echo "::notice title=Autograding report::{\"totalPoints\":$score,\"maxPoints\":$maximum}"
          test "$score" -eq "$maximum"
