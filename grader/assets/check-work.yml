# On each push, GitHub runs the public tests and the checker. See the result under "Actions".
# It is not your mark, and you need not change this file.
name: Check my work

on:
  push:
    branches: ["**"]

permissions:
  contents: read

concurrency:
  group: check-work-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # This also installs the version that a rust-toolchain file names.
      - name: Install Rust
        run: rustup component add rustfmt clippy
      - name: Run the public tests
        run: cargo test --no-fail-fast
      - name: Fetch the checker, if an earlier push has built it
        id: checker
        if: ${{ !cancelled() }}
        uses: actions/cache/restore@v5
        with:
          path: ~/.cargo/check-work
          key: checker-${{ hashFiles('.cargo/checker/checker-fingerprint') }}
      - name: Check style and rules
        if: ${{ !cancelled() }}
        run: cargo check-work
      - name: Keep the checker
        if: ${{ !cancelled() && steps.checker.outputs.cache-hit != 'true' }}
        uses: actions/cache/save@v5
        with:
          path: ~/.cargo/check-work
          key: ${{ steps.checker.outputs.cache-primary-key }}
