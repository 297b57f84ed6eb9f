//! Something that a student should mend, and where.

use serde::{Deserialize, Serialize};

use crate::assignment::interface::File;
use crate::text;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    Comments,
    Names,
    Formatting,
    Conventions,
    /// Too little is written for all of the style marks.
    Unfinished,
    ExtraPublicItem,
    ChangedField,
    ChangedSignature,
    MissingCall,
    HardCodedPath,
}

impl Rule {
    pub fn breaks_the_interface(self) -> bool {
        self >= Self::ExtraPublicItem
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Finding {
    pub file: File,
    pub line: usize,
    pub rule: Rule,
    pub message: String,
}

impl Finding {
    pub fn new(rule: Rule, file: File, line: usize, message: impl AsRef<str>) -> Self {
        Self { file, line, rule, message: text::printable(&text::shorten(message.as_ref(), 400)) }
    }
}
