//! The names by which the handout, the students' checker and intake know each other's files.

/// The checker is run as `cargo check-work`.
pub const COMMAND: &str = "check-work";

/// The zip that it makes, at the top of the student's crate.
pub const ZIP: &str = "hand-in.zip";

/// Where its source and its rules lie in the handout.
pub const FOLDER: &str = ".cargo/checker";

/// Where cargo builds it.
pub const BUILD_FOLDER: &str = "target/checker";
