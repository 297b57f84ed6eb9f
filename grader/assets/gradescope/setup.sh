#!/usr/bin/env bash
# Gradescope runs this once, with the network, to build the image. Marking then needs no network.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
here=$PWD

if ! command -v cc >/dev/null || { ! command -v cargo >/dev/null && ! command -v curl >/dev/null; }; then
    if command -v apt-get >/dev/null; then
        apt-get update
        apt-get install -y --no-install-recommends gcc libc6-dev curl ca-certificates
    else
        # Such images have curl-minimal, which conflicts with the package curl.
        dnf install -y gcc
        command -v curl >/dev/null || dnf install -y curl
    fi
fi

# The Rust that made this autograder, unless the image has one of its own.
if ! { cargo --version && rustfmt --version; } >/dev/null 2>&1; then
    export RUSTUP_HOME=/opt/rustup CARGO_HOME=/opt/cargo
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
        sh -s -- -y --no-modify-path --profile minimal --component rustfmt --default-toolchain '{rust}'
    export PATH=/opt/cargo/bin:$PATH
fi
rustc --print sysroot >toolchain-path

# The program that came in the zip may be for another processor or a newer system.
chmod +x grader 2>/dev/null || true
if ! ./grader --version 2>/dev/null; then
    cargo build --release --manifest-path package/Cargo.toml --target-dir built
    mv built/release/grader grader
    rm -rf built
fi

SCRABBLE_GRADER_CACHE=$here/cache ./grader autograde --prepare "$here"
chmod go-rwx "$here"
