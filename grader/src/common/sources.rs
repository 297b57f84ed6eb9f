//! The files of one solution: a submission, the model or the starter.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::digest;

/// Texts by their paths in the crate, such as `src/game.rs`, in the order that they were added.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sources(Vec<(String, String)>);

/// What a file is called in findings and feedback: its path without `src/`.
pub fn short_name(path: &str) -> &str {
    path.strip_prefix("src/").unwrap_or(path)
}

/// `src` for `src/game.rs`, and nothing for a file at the top.
pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// `relative` as seen from `folder`, with no `.`, and `..` only at the start. A last `/` stays.
pub fn join(folder: &str, relative: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.extend((relative.ends_with('/') && !parts.is_empty()).then_some(""));
    parts.join("/")
}

/// How the text of a file that is not UTF-8 begins. Its bytes follow, in hexadecimal.
const BINARY: &str = "\0binary\0";

/// Whether `text` stands for bytes that are no text.
pub fn is_binary(text: &str) -> bool {
    text.starts_with(BINARY)
}

/// The bytes that a text of [`Sources`] stands for.
pub fn bytes_of(text: &str) -> Cow<'_, [u8]> {
    let decoded = text.strip_prefix(BINARY).and_then(|digits| hex::decode(digits).ok());
    decoded.map_or(Cow::Borrowed(text.as_bytes()), Cow::Owned)
}

impl Sources {
    /// Keeps a file that is not Rust byte for byte.
    pub fn set_bytes(&mut self, path: &str, bytes: &[u8]) {
        let text = str::from_utf8(bytes).ok().filter(|text| !is_binary(text));
        self.set(path, text.map_or_else(|| BINARY.to_string() + &hex::encode(bytes), String::from));
    }

    pub fn bytes(&self, path: &str) -> Option<Cow<'_, [u8]>> {
        self.get(path).map(bytes_of)
    }

    pub fn get(&self, path: &str) -> Option<&str> {
        self.iter().find(|(own, _)| *own == path).map(|(_, text)| text)
    }

    /// Adds a file at the end, or replaces one where it stands.
    pub fn set(&mut self, path: &str, text: String) {
        match self.0.iter_mut().find(|(own, _)| own == path) {
            Some((_, old)) => *old = text,
            None => self.0.push((path.to_string(), text)),
        }
    }

    /// Each path with its text.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        self.0.iter().map(|(path, text)| (path.as_str(), text.as_str()))
    }

    /// The same for the files that hold Rust.
    pub fn rust(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        self.iter().filter(|(path, _)| path.ends_with(".rs"))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The same files, with `change` made to each one that holds Rust.
    pub fn map_rust(&self, mut change: impl FnMut(&str, &str) -> String) -> Self {
        let changed = |(path, text): (&str, &str)| {
            let text = if path.ends_with(".rs") { change(path, text) } else { text.to_string() };
            (path.to_string(), text)
        };
        self.iter().map(changed).collect()
    }

    /// Changes whenever a text does. Overrides are tied to it, so it must never change otherwise:
    /// a submission's files are in the order of `submit`, and then of their paths.
    pub fn fingerprint(&self) -> String {
        let parts = self.iter().flat_map(|(path, text)| [short_name(path), text]);
        digest::name(&parts.map(str::as_bytes).collect::<Vec<_>>())
    }
}

impl<P: Into<String>, T: Into<String>> FromIterator<(P, T)> for Sources {
    fn from_iter<I: IntoIterator<Item = (P, T)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, text)| (path.into(), text.into())).collect())
    }
}
