on: pull_request
jobs:
  plugwright:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./
        with: { path: ".", base: main, fail-on: wider, max-warnings: 0 }
