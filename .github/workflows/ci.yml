name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Without elan or Mathlib, as on a newcomer's machine.
  tests:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run

  proofs:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          arguments: --max-sorries 0
      - run: scripts/run lock --check
      - run: lake lint
      - run: scripts/test -m needs_mathlib
      - run: scripts/run check
      - run: scripts/run report --out site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  # Lean 4.33.1 mends faults in the kernel, and Mathlib's tag for it has the same source.
  proofs-on-the-mended-kernel:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: |
          sed -i 's/v4\.33\.0/v4.33.1/' lean-toolchain lakefile.lean
          rm lake-manifest.json
      - uses: ./
        with:
          compare: none
          arguments: --max-sorries 0

  lean-versions:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest]
        lean: [4.27.0, 4.28.0, 4.29.0, 4.30.0, 4.31.0, 4.32.0, 4.33.1, 4.34.0, 4.35.0, 4.36.0]
        include:
          - os: macos-latest
            lean: 4.33.0
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: scripts/action/install-elan
      - run: |
          echo "leanprover/lean4:v${{ matrix.lean }}" >lean-toolchain
          elan toolchain install "$(cat lean-toolchain)"
      - run: scripts/test tests/audit tests/lock tests/check -m "not needs_mathlib"

  # This fails until Pages is enabled, with GitHub Actions as its source, in the settings.
  publish:
    if: github.event_name == 'push'
    needs: proofs
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
