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
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run

  # conda-forge has no Yosys or Icarus for this CPU, so it runs the software, with the system's tools.
  arm:
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 45
    env:
      TOOLS: system
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install the tools and the benchmark's peers
        run: |
          sudo apt-get update
          sudo apt-get install -y clang pkg-config libcrypto++-dev libssl-dev
          sed -n '/cocotb/!s/^pip //p' tools/toolsets/{base,test,report}.txt | xargs pip install
      # Timed first, and kept even if a test fails: these are real ARM timings.
      - run: make bench report
      - uses: actions/upload-artifact@v6
        with:
          name: arm-report
          path: |
            build/report.html
            build/reports/
      - run: make test-c test-routes test-openssl
      - run: tools/run pytest -n auto -m "not long" sw/tests/python

  library:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    env:
      # On Windows this is MinGW-w64, and on macOS it is Clang.
      CC: gcc
      CMAKE_GENERATOR: Ninja
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install ninja
      - name: Build, test and install the C library
        run: |
          cmake -S sw -B build/release -DGEMEL_DEVELOPER=ON -DGEMEL_WERROR=ON
          cmake --build build/release --target all gemel_test
          build/release/tests/c/gemel_test
          cmake --install build/release --prefix build/prefix
      - name: Install the Python package, and check that it finds its library
        run: |
          pip install .
          printf abc | gemel sum -a lsh-256 | grep ^5fbf365daea5446a
