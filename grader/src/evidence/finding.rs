//! Something that a student should mend, and where.

use serde::{Deserialize, Serialize};

use crate::common::sources::short_name;
use crate::common::text;

/// What a finding is about. Those from `ExtraPublicItem` on bring the `interface` penalty.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    Comments,
    Names,
    Formatting,
    Conventions,
    /// Too little is written for all of the style marks.
    Unfinished,
    /// It costs the test that asks for clippy.
    Clippy,
    ExtraPublicItem,
    ChangedField,
    ChangedSignature,
    MissingCall,
    HardCodedPath,
}

impl Rule {
    /// What a student sees in place of the name that `results.json` has.
    pub fn title(self) -> &'static str {
        match self {
            Self::Comments => "Comments",
            Self::Names => "Names",
            Self::Formatting => "Formatting",
            Self::Conventions => "Conventions",
            Self::Unfinished => "Unfinished",
            Self::Clippy => "Clippy",
            Self::ExtraPublicItem => "Made public",
            Self::ChangedField => "Field changed",
            Self::ChangedSignature => "Signature changed",
            Self::MissingCall => "Call missing",
            Self::HardCodedPath => "Path on your computer",
        }
    }

    /// What a class that breaks this rule needs to hear again.
    pub fn lesson(self) -> Option<&'static str> {
        Some(match self {
            Self::Comments => "Too few comments",
            Self::Names => "Names that say nothing",
            Self::Formatting => "Code that `cargo fmt` has not tidied",
            Self::Conventions => "Names or brackets in another language's style",
            Self::Unfinished | Self::Clippy => return None,
            Self::ExtraPublicItem => "A helper is made public",
            Self::ChangedField => "A field is added or changed",
            Self::ChangedSignature => "A signature is changed",
            Self::MissingCall => "A required call is missing",
            Self::HardCodedPath => "A path works only on its author's computer",
        })
    }

    pub fn breaks_the_interface(self) -> bool {
        self >= Self::ExtraPublicItem
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Finding {
    /// The file's path without `src/`.
    pub file: String,
    pub line: usize,
    pub rule: Rule,
    pub message: String,
}

impl std::fmt::Display for Finding {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}, line {}: {}", self.file, self.line, self.message)
    }
}

impl Finding {
    pub fn new(rule: Rule, path: &str, line: usize, message: impl AsRef<str>) -> Self {
        let file = text::printable(short_name(path));
        Self { file, line, rule, message: text::printable(&text::shorten(message.as_ref(), 400)) }
    }
}
