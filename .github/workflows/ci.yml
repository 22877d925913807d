name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  x86-64:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  arm:
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: Install the benchmark's peers
        run: sudo apt-get update && sudo apt-get install -y libcrypto++-dev libssl-dev
      # Timed first, and kept even if a test fails: these are real ARM timings.
      - run: make bench report
      - uses: actions/upload-artifact@v4
        with:
          name: arm-report
          path: |
            build/report.html
            build/reports/
      - run: make
      - run: make test
