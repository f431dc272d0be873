# Checks the answers in evloop's own manual with evloop's own action.
name: Answers
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/evloop
        with:
          paths: |
            README.md
            docs
          flags: --strict
