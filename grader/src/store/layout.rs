//! Where an output folder keeps what, as paths within it.

/// The version of all that is in [`STORE`].
pub const VERSION: u32 = 1;

pub const STORE: &str = "store";
pub const VERSION_FILE: &str = "store/version";
/// The work, what it was marked with, and its marks before any override.
pub const CLASS: &str = "store/class.json";
pub const HISTORY: &str = "store/history.json";
/// What the files to send have held, and which of them were sent.
pub const EDITIONS: &str = "store/editions.json";
/// Which work each typed override was written for.
pub const SEEN: &str = "store/seen.json";
/// The overrides file as it was when the folder was last published.
pub const SPARE: &str = "store/spare-overrides.toml";
/// The id of every entry that the overrides file has ever had, one on each line.
pub const KNOWN_IDS: &str = "store/known-decisions.txt";
/// A random value that never leaves the folder. It keys the checks of an appeal file.
pub const KEY: &str = "store/key";
/// A hash of each published file, as it was written.
pub const PUBLISHED: &str = "store/published.json";
pub const EVIDENCE: &str = "store/evidence";

/// The locks hold nothing. They are taken before the store is there.
pub const LOCK: &str = ".lock";
pub const DECISIONS_LOCK: &str = ".decisions.lock";

pub const RESULTS: &str = "results.json";
pub const FEEDBACK: &str = "feedback";
/// What would otherwise have been lost. Nothing reads it again.
pub const KEPT: &str = "kept";
