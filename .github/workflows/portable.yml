# What Linux and Wine cannot show. Everything else is in .ci/run.
name: Portable tests

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.x"] # the oldest that wishkey takes, and the one that a family gets
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install by play.bat, and let bots play a game
        if: runner.os == 'Windows'
        shell: cmd
        run: play.bat demo --headless < nul
      - name: Install by play.command, and let bots play a game
        if: runner.os == 'macOS'
        run: ./play.command demo --headless
      - run: python -m pip install --constraint constraints.txt --editable ".[portable]"
      - run: python -m pytest "@tests/portable.txt"
