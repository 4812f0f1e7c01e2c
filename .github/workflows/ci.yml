name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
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
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # This installs elan, whose Lean is the one that Mathlib's cache is built with.
      - uses: leanprover/lean-action@v1
        with:
          auto-config: false
          use-github-cache: false
          use-mathlib-cache: true
      - run: scripts/run setup
      - name: Gate
        shell: bash
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.sha }}
        run: scripts/run gate --max-sorries 0 --base "$BASE" --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
      - name: Dashboard
        if: ${{ !cancelled() }}
        run: scripts/run status --format markdown >> "$GITHUB_STEP_SUMMARY"
      - run: scripts/run lock --check
      - run: scripts/run report --out site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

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
