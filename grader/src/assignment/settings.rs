//! `assignment.toml`. A crate without one has all the defaults.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use rust_decimal::Decimal;
use serde::Deserialize;
use toml::Spanned;
use wildmatch::WildMatch;

use super::dependencies::Allowed;
use super::interface::Rules;
use crate::common::number;
use crate::common::toml_file::{self, BadValue};
use crate::course::{Criterion, Penalties};

pub const FILE_NAME: &str = "assignment.toml";
const FORMAT: u32 = 1;

/// The file as it is written. What names a file, a function or a test is checked where it is used.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: Option<u32>,
    pub title: Option<String>,
    pub submit: Option<Spanned<Vec<Spanned<String>>>>,
    pub hidden: Vec<Spanned<String>>,
    pub give: Vec<Spanned<String>>,
    pub provided: Vec<Spanned<String>>,
    pub features: Vec<String>,
    pub dependencies: Allowed,
    pub opt_level: Option<Spanned<u8>>,
    pub doctests: Option<bool>,
    pub exact_io: bool,
    /// The data file that a course may replace with its own.
    #[serde(rename = "word_list")]
    pub replaceable: Option<String>,
    #[serde(rename = "test")]
    pub tests: Vec<Spanned<TestEntry>>,
    pub public: Vec<Spanned<TestEntry>>,
    pub style: Style,
    #[serde(rename = "criterion")]
    written_criteria: Vec<Spanned<Criterion>>,
    #[serde(skip)]
    pub criteria: Vec<Criterion>,
    pub rules: Option<Spanned<Rules>>,
    pub penalties: Penalties,
    pub hints: BTreeMap<String, Spanned<String>>,
    pub parts: BTreeMap<String, Spanned<f32>>,
    pub replace: BTreeMap<String, Spanned<String>>,
    pub while_marking: BTreeMap<String, Spanned<String>>,
    /// For errors, which give a line.
    #[serde(skip)]
    origin: (PathBuf, String),
}

/// A `[[test]]` or a `[[public]]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TestEntry {
    pub title: Option<String>,
    #[serde(deserialize_with = "number::optional_marks")]
    pub marks: Option<Decimal>,
    pub cases: Vec<Spanned<String>>,
    pub compare: Vec<Spanned<String>>,
    pub io: Vec<Spanned<String>>,
    pub program: Option<Spanned<String>>,
    pub clippy: bool,
    pub catches: Vec<Spanned<String>>,
    pub within: Option<Spanned<f64>>,
    pub about: Vec<Spanned<String>>,
    pub show_message: bool,
}

/// `[style]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Style {
    #[serde(deserialize_with = "number::optional_marks")]
    comments: Option<Decimal>,
    #[serde(deserialize_with = "number::optional_marks")]
    names: Option<Decimal>,
    #[serde(deserialize_with = "number::optional_marks")]
    formatting: Option<Decimal>,
    #[serde(deserialize_with = "number::optional_marks")]
    conventions: Option<Decimal>,
    pub explain: Option<Vec<Spanned<String>>>,
}

impl Style {
    pub fn marks(&self) -> [Option<Decimal>; 4] {
        [self.comments, self.names, self.formatting, self.conventions]
    }
}

impl Settings {
    pub fn parse(path: PathBuf, text: &str) -> Result<Self> {
        let settings: Self =
            toml_file::parse(text, FORMAT).map_err(|bad| bad.into_error(&path, text))?;
        anyhow::ensure!(
            settings.format.is_some(),
            "{}, line 1: it must begin with `format = {FORMAT}`",
            path.display()
        );
        let criteria = Criterion::check_all(&settings.written_criteria)
            .map_err(|bad| bad.into_error(&path, text))?;
        let settings = Self { criteria, origin: (path, text.to_string()), ..settings };
        match &settings.opt_level {
            Some(level) if *level.get_ref() > 3 => {
                Err(settings.refuse(level, "opt_level should be from 0 to 3"))
            }
            _ => Ok(settings),
        }
    }

    /// An error about `value`, with this file's name and the line.
    pub fn refuse<T>(&self, value: &Spanned<T>, problem: impl ToString) -> anyhow::Error {
        BadValue::of(value, problem).into_error(&self.origin.0, &self.origin.1)
    }

    /// Each `[[test]]`, and then each `[[public]]`.
    pub fn entries(&self) -> impl Iterator<Item = &TestEntry> + Clone {
        self.tests.iter().chain(&self.public).map(Spanned::get_ref)
    }

    /// Whether any `#[test]` is needed, the course's or a student's.
    pub fn uses_test_cases(&self) -> bool {
        let uses_one = |entry: &TestEntry| !entry.cases.is_empty() || !entry.catches.is_empty();
        self.tests.is_empty() || self.entries().any(uses_one)
    }

    pub fn uses_clippy(&self) -> bool {
        self.entries().any(|entry| entry.clippy)
    }

    /// Whether students' tests must catch the mistake whose file has this name, less `.rs`.
    pub fn is_to_catch(&self, form: &str) -> bool {
        self.entries().flat_map(|entry| &entry.catches).any(|name| names_mistake(name, form))
    }
}

pub fn names_mistake(pattern: &Spanned<String>, form: &str) -> bool {
    let pattern = clean_path(pattern.get_ref());
    WildMatch::new(pattern.trim_start_matches("mistakes/").trim_end_matches(".rs")).matches(form)
}

/// A path as it may be typed, in the form that the files are listed in.
pub fn clean_path(typed: &str) -> String {
    let path = typed.trim().replace('\\', "/");
    path.trim_start_matches("./").trim_end_matches('/').to_string()
}
