//! Reading the TOML files that instructors write, with errors that give the line.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, Deserializer, ValueDeserializer};

use super::text;

/// A value that cannot be right, and where in the file's text it starts.
pub struct BadValue {
    offset: usize,
    problem: String,
}

impl BadValue {
    pub fn of<T>(value: &Spanned<T>, problem: impl ToString) -> Self {
        Self { offset: value.span().start, problem: problem.to_string() }
    }

    pub fn into_error(self, path: &Path, text: &str) -> anyhow::Error {
        anyhow!("{}, line {}: {}", path.display(), text::line_of(text, self.offset), self.problem)
    }
}

/// Parses one of our TOML files, whose `format` must be `format`.
pub fn parse<T: for<'de> Deserialize<'de>>(text: &str, format: u32) -> Result<T, BadValue> {
    parse_with(text, format, |_| ())
}

/// The same, for a file that may need an `upgrade` first.
pub fn parse_with<T: for<'de> Deserialize<'de>>(
    text: &str,
    format: u32,
    upgrade: fn(&mut DeTable),
) -> Result<T, BadValue> {
    // toml's own rendering would quote the line, which may be the secret's.
    let bad_value = |error: toml::de::Error| BadValue {
        offset: error.span().map_or(0, |span| span.start),
        problem: error.message().to_string(),
    };
    let mut table = DeTable::parse(text).map_err(bad_value)?;
    upgrade(table.get_mut());
    // The version comes first: a later format may have keys that would look mistyped.
    let version = table.get_ref().get("format").cloned().map(ValueDeserializer::from);
    let advised = |error| BadValue {
        problem: format!("the file needs the line `format = {format}` at its top, with no quotes"),
        ..bad_value(error)
    };
    match version.map(Spanned::<u32>::deserialize).transpose().map_err(advised)? {
        Some(found) if *found.get_ref() != format => Err(BadValue::of(
            &found,
            format!("this grader reads format {format}, not {found}; a newer one may read it"),
        )),
        _ => T::deserialize(Deserializer::from(table)).map_err(|error| match error.message() {
            "missing field `format`" => advised(error),
            _ => bad_value(error),
        }),
    }
}

/// The path that a key names from `folder`, which must exist.
pub fn existing(
    folder: &Path,
    name: Option<Spanned<PathBuf>>,
) -> Result<Option<PathBuf>, BadValue> {
    let Some(name) = name else { return Ok(None) };
    let path = folder.join(name.get_ref());
    if !path.exists() {
        return Err(BadValue::of(&name, format!("there is no file {}", path.display())));
    }
    Ok(Some(path))
}
