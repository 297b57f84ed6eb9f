//! A submitted file that has been read, and how likely it is to be the one that was meant.

use std::cmp::Reverse;

use super::archive::{self, Trouble};
use super::entry::Entry;
use super::expected::{self, Expected};
use super::file_name;
use crate::common::sources::short_name;
use crate::common::text;
use crate::course::Limits;

/// A file that may become one of a submission's sources.
pub struct Candidate {
    /// Where it is in the upload.
    pub path: String,
    pub text: String,
    pub encoding: &'static str,
    /// The bytes, if they are no text in any encoding.
    pub binary: Option<Vec<u8>>,
    pub found_by: FoundBy,
}

/// Why a file is thought to be one of the starter's.
#[derive(Clone, Copy, PartialEq)]
pub enum FoundBy {
    Name,
    /// It defines the same types.
    Content,
    /// It is the only Rust file in the upload.
    BeingAlone,
}

/// What tells against a candidate, worst first. The least of several is the likeliest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Doubts {
    is_untouched: bool,
    pub is_set_aside: bool,
    shared_folders: Reverse<usize>,
    has_another_name: bool,
    is_outside_src: bool,
    depth: usize,
}

impl Candidate {
    /// Gives `None` for a file that is larger than the limit.
    pub fn read(
        entry: &Entry,
        found_by: FoundBy,
        limits: &Limits,
    ) -> Result<Option<Self>, Trouble> {
        let most = u64::from(limits.source_kb) << 10;
        let bytes = entry.read(most + 1).map_err(|error| archive::blame(entry, &error))?;
        let decoded = text::decode(&bytes);
        let text = decoded.lines().trim_start_matches('\u{feff}').to_string();
        let is_no_text = |letter: char| letter.is_control() && !letter.is_whitespace();
        let is_binary = !entry.name().to_lowercase().contains(".rs") && text.contains(is_no_text);
        Ok((bytes.len() as u64 <= most).then(|| Self {
            path: entry.path.clone(),
            text,
            encoding: decoded.encoding.name(),
            binary: is_binary.then_some(bytes),
            found_by,
        }))
    }

    /// Whether it is named as Rust, and is no text that we can read.
    pub fn is_unreadable(&self) -> bool {
        self.binary.is_none() && self.text.contains('\0')
    }

    /// What tells against its being the crate's `file`.
    pub fn doubts(&self, file: &str, expected: &Expected) -> Doubts {
        let path = self.path.to_lowercase();
        // The file that was asked for may itself be called `solution.rs`.
        let is_a_copy = file_name::is_set_aside(file_name::of(&path))
            && !file_name::is_set_aside(file_name::of(file));
        Doubts {
            is_untouched: expected.is_untouched(file, &self.text),
            is_set_aside: file_name::is_set_aside(file_name::folder(&path)) || is_a_copy,
            shared_folders: Reverse(expected::shared_folders(&path, short_name(file))),
            has_another_name: file_name::of(&path) != file_name::of(file).to_lowercase(),
            is_outside_src: !path.split('/').any(|part| part == "src"),
            depth: path.matches('/').count(),
        }
    }
}
