name: build

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    name: Linters, all tests and the page
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: web/dist/index.html

  system:
    name: Tests, binary and wheel on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup update stable
      - run: cargo test --locked
      - run: cargo build --locked --release
      - run: pip install maturin pytest
      - run: maturin build --locked --release --out dist
      - run: pip install dist/*.whl
      - run: pytest
      - uses: actions/upload-artifact@v4
        with:
          name: hanoi-${{ matrix.system }}
          path: |
            target/release/hanoi
            target/release/hanoi.exe
            dist/*.whl
