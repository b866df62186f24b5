name: program

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux on offer, since a build runs only where the C library is as new.
        system: [windows-latest, macos-latest, ubuntu-22.04]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install ".[program]"
      - run: python packaging/build.py
      - uses: actions/upload-artifact@v4
        with:
          name: vassal-bridge-${{ matrix.system }}
          path: dist/*.zip
          if-no-files-found: error
