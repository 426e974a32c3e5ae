name: Balance check

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

# Two checks would each add to the same history.
concurrency: balance-check

jobs:
  # It keeps nothing in GitHub's cache, which drops whatever is unused for a week.
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
    env:
      HISTORY: balance-history
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Fetch the history from its branch
        id: history
        run: |
          branch=$(git ls-remote origin "refs/heads/$HISTORY")
          if [ -n "$branch" ]; then
            git fetch --depth 1 origin "$HISTORY"
            git worktree add --detach runs FETCH_HEAD
          else
            git worktree add --detach runs
            git -C runs switch --orphan "$HISTORY"
          fi
      - run: make regression OUT=runs/regression
      # Drift fails the step above, and that is when the rest is wanted most.
      - name: Publish the summary
        if: always() && hashFiles('runs/regression-summary.md') != ''
        run: cat runs/regression-summary.md >> "$GITHUB_STEP_SUMMARY"
      - name: Publish the reports
        if: always()
        uses: actions/upload-artifact@v6
        with:
          name: balance-check
          path: |
            runs/regression/**/report.html
            runs/regression-junit.xml
            runs/history.jsonl
      - name: Keep the history
        if: always() && steps.history.outcome == 'success' && hashFiles('runs/history.jsonl') != ''
        working-directory: runs
        run: |
          git add history.jsonl
          git diff --cached --quiet && exit
          git -c user.name="Balance check" -c user.email=balance-check@example.invalid \
            commit --message "Record the check of $GITHUB_SHA"
          git push origin "HEAD:refs/heads/$HISTORY"

  # simkit pins Numba's minor version. This says whether the pin can move.
  newest-numba:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make newest-numba
