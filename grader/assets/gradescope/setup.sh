#!/usr/bin/env bash
# Gradescope runs this once, with the network, to build the image.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
here=$PWD

# The Rust that made this autograder: its name for rustup, and what `rustc --version` said.
rust={rust}
version={version}
# The assignment's folder, if it names a Rust of its own.
pinned={pinned}

install_packages() {
    if command -v apt-get >/dev/null; then
        apt-get update
        apt-get install -y --no-install-recommends gcc libc6-dev curl ca-certificates
    else
        # Such images have curl-minimal, which conflicts with the package curl.
        dnf install -y gcc
        command -v curl >/dev/null || dnf install -y curl
    fi
}

# Installs the Rust of this name, and prints where it is.
install_rust() {
    if ! command -v rustup >/dev/null; then
        command -v curl >/dev/null || install_packages >&2
        export RUSTUP_HOME=/opt/rustup CARGO_HOME=/opt/cargo PATH=/opt/cargo/bin:$PATH
        curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
            sh -s -- -y --no-modify-path --default-toolchain none >&2
    fi
    rustup toolchain install "$1" --no-self-update --profile minimal --component rustfmt,clippy >&2
    rustup run "$1" rustc --print sysroot
}

# Prints where the image's own Rust for this folder is, if it will do.
own_rust() (
    cd "$1"
    export RUSTUP_AUTO_INSTALL=0
    { cargo --version && rustfmt --version && clippy-driver --version; } >/dev/null 2>&1 &&
        { [ -z "$pinned" ] || [ "$(rustc --version)" = "$version" ]; } &&
        rustc --print sysroot
)

command -v cc >/dev/null || install_packages
sysroot=$(own_rust "${pinned:-.}" || own_rust . || install_rust "$rust")
echo "$sysroot" >toolchain-path
echo "${CARGO_HOME:-${HOME:-/root}/.cargo}" >cargo-home

# The program that came in the zip may be for another processor or a newer system.
chmod +x grader 2>/dev/null || true
if ! ./grader --version 2>/dev/null; then
    builder=$sysroot
    [ -z "$pinned" ] || builder=$(install_rust stable)
    PATH=$builder/bin:$PATH cargo build --release --manifest-path package/Cargo.toml --target-dir built
    mv built/release/grader grader
    rm -rf built
fi

PATH=$sysroot/bin:$PATH SCRABBLE_GRADER_CACHE=$here/cache ./grader autograde --prepare "$here"
chmod go-rwx "$here"
