name: Test
on: [push, pull_request]
permissions:
  contents: read
env:
  TURBO_TELEMETRY_DISABLED: 1
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          cache: npm
      - run: npm ci
      - run: npm test
      - if: ${{ !cancelled() }}
        run: node scripts/check-setups.ts
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: retick-report-${{ matrix.os }}
          path: fixtures/retick-report
          if-no-files-found: ignore
