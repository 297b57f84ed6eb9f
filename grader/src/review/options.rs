//! What a review is asked to show.

use std::path::PathBuf;

/// The folder that [`run`](super::run) serves, and how its page begins.
#[derive(Default)]
pub struct Options {
    /// An output folder, or a copy of one.
    pub folder: PathBuf,
    /// The port on 127.0.0.1. With none, the usual one is tried, and then any that is free.
    pub port: Option<u16>,
    /// The name that is saved with each decision, in place of the login.
    pub marker: Option<String>,
    /// Show no student's name, also where their code has it.
    pub hide_names: bool,
    /// The section of the class to begin with.
    pub section: Option<String>,
    /// The share of the class to begin with: `(2, 3)` is the second of three.
    pub share: Option<(u8, u8)>,
    /// Only print the address.
    pub no_browser: bool,
}
