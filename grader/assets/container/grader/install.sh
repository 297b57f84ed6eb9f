#!/bin/sh
# Puts the grader in /opt, where submissions cannot read it.
set -eu
cd "$(dirname "$0")"

# The published image has it already.
if [ "$(cat /opt/grader/fingerprint 2>/dev/null)" != "$(cat fingerprint)" ]; then
    # The program that came with this may be for another system, or for a newer one.
    if ! ./grader --version 2>/dev/null; then
        cargo build --release --manifest-path package/Cargo.toml --target-dir built
        mv built/release/grader grader
    fi
    mkdir -p /opt/grader
    mv grader fingerprint /opt/grader/
fi
rm -rf /opt/new-grader
