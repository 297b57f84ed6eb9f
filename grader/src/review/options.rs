//! What a review is asked to show.

use std::path::PathBuf;

use crate::common::{digest, files};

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

impl Options {
    /// What a browser keeps a marker's name and their steps to undo under. Every review has the same
    /// address, and one must not inherit those of another folder or another marker.
    pub(super) fn review_id(&self) -> String {
        let whose = format!("{:?}", (files::in_full(&self.folder), &self.marker, login()));
        digest::name(&[whose.as_bytes()])[..16].to_string()
    }
}

pub(super) fn login() -> Option<String> {
    ["USER", "USERNAME"].iter().find_map(|name| std::env::var(name).ok())
}
