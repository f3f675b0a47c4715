name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2 # fetches Windows Python, for Wine
        with:
          init-shell: none
      - run: bash .ci/run

  # .ci/run is for Debian and Ubuntu. Here the commands are a user's own.
  other-systems:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    defaults:
      run:
        working-directory: 李明
    steps:
      - uses: actions/checkout@v4
        with:
          path: 李明
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python run.py doctor
      - run: python run.py test --ignore tests/browser
      - run: python run.py test tests --ignore tests/browser --ignore tests/classroom/site/test_in_a_browser.py -m slow
