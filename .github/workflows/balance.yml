name: Balance check

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      SIMKIT_CACHE: ${{ github.workspace }}/.cache/simkit
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - name: Restore the compiled games
        uses: actions/cache/restore@v4
        with:
          path: .cache/simkit
          key: compiled-${{ hashFiles('simkit/**/*.py', 'constraints.txt') }}
          restore-keys: compiled-
      - name: Restore the history
        uses: actions/cache/restore@v4
        with:
          path: runs/history.jsonl
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: history-
      - run: make regression OUT=runs/regression
      # Drift fails the step above, and that is when the rest is wanted most.
      - name: Publish the summary
        if: always()
        run: cat runs/regression-summary.md >> "$GITHUB_STEP_SUMMARY"
      - name: Publish the reports
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: balance-check
          path: |
            runs/regression/**/report.html
            runs/regression-junit.xml
            runs/history.jsonl
      - name: Save the history
        if: always()
        uses: actions/cache/save@v4
        with:
          path: runs/history.jsonl
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Save the compiled games
        if: always()
        uses: actions/cache/save@v4
        with:
          path: .cache/simkit
          key: compiled-${{ hashFiles('simkit/**/*.py', 'constraints.txt') }}

  # simkit pins Numba's minor version. This says whether the pin can move.
  newest-numba:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make newest-numba
