#!/bin/sh
# Installs the Rust that a toolchain file in this folder names, and the tools that marking uses.
set -eu
cd "$(dirname "$0")"

rustc --version || rustup toolchain install --no-self-update
{ rustfmt --version && clippy-driver --version; } || rustup component add rustfmt clippy
