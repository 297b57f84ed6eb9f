//! The names by which the handout, the students' checker and intake know each other's files.
//! The checker's launcher is built with this file, so it may use only the standard library.

use std::collections::BTreeMap;

/// The checker is run as `cargo check-work`.
pub const COMMAND: &str = "check-work";

/// The zip that it makes, at the top of the student's crate.
pub const ZIP: &str = "hand-in.zip";

/// Where its source and its rules lie in the handout.
pub const FOLDER: &str = ".cargo/checker";

/// Where it is built, and where its launcher stays.
pub const BUILD_FOLDER: &str = "target/checker";

/// In [`FOLDER`], the crate that finds or builds the checker, and runs it.
pub const LAUNCHER: &str = "launcher";

/// In [`FOLDER`], the file with the [`fingerprint`] that the source had when it was handed out.
/// Given this word, the checker prints the one that it was built from.
pub const FINGERPRINT: &str = "checker-fingerprint";

/// Whether the checker is built from the file at this path in [`FOLDER`]. Its rules are no part of it.
pub fn is_source(path: &str) -> bool {
    !path.starts_with(&format!("{LAUNCHER}/"))
        && [".rs", ".toml", ".lock"].iter().any(|ending| path.ends_with(ending))
}

/// Tells one version of the source from another. It is FNV-1a, which needs no crate, and which
/// does not change with Rust as the standard library's hash may.
pub fn fingerprint(source: &BTreeMap<String, String>) -> String {
    let parts = source.iter().flat_map(|(path, text)| [path, text]);
    // No text has the byte 0xff, so the parts cannot run together.
    let bytes = parts.flat_map(|part| part.bytes().chain([0xff]));
    let hash = bytes.fold(0x6c62272e07bb014262b821756295c58d_u128, |hash, byte| {
        (hash ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13b)
    });
    format!("{hash:032x}")
}
