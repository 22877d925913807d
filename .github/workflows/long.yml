name: Long checks

on:
  schedule:
    - cron: "17 2 * * 0"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  long:
    strategy:
      fail-fast: false
      matrix:
        # Each run has a new seed.
        target:
          - formal ALL=1
          - test-compilers test-c-long test-python-long
          - regress SEED=${{ github.run_number }}
          - mutate SEED=${{ github.run_number }}
          - mutate-proofs SEED=${{ github.run_number }}
    runs-on: ubuntu-24.04
    timeout-minutes: 240
    env:
      CI: "true"
    steps:
      - uses: actions/checkout@v5
      - run: make ${{ matrix.target }}
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: reports-${{ strategy.job-index }}
          path: build/reports/
