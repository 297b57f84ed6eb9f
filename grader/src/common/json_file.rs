//! Reading the JSON files that the grader keeps in an output folder.

use std::fmt;

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Why a file was not read. A damaged one can be made again, but a newer one must be left alone.
#[derive(Debug)]
pub enum Unreadable {
    Newer,
    Damaged(serde_json::Error),
}

impl fmt::Display for Unreadable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Newer => formatter.write_str("it was written by a newer grader"),
            Self::Damaged(damage) => damage.fmt(formatter),
        }
    }
}

impl std::error::Error for Unreadable {}

/// Parses a file whose `format` must be `format`.
pub fn parse<T: DeserializeOwned>(bytes: &[u8], format: u32) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    // The version comes first: a later format may have a layout that would look damaged.
    let found: Version = serde_json::from_slice(bytes).map_err(Unreadable::Damaged)?;
    if found.format != format {
        return Err(Unreadable::Newer);
    }
    serde_json::from_slice(bytes).map_err(Unreadable::Damaged)
}
