//! How a submission's build went.

use serde::{Deserialize, Serialize};

use crate::common::sources::short_name;
use crate::common::text;

/// How much of the submission compiled.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Whole,
    Partly,
    Failed,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct BuildReport {
    pub outcome: Outcome,
    pub messages: Vec<Message>,
    /// The functions, types and files that it was marked without.
    pub left_out: Vec<String>,
    /// The functions that tests cannot call, since they are missing or have another signature.
    #[serde(default)]
    pub unfit: Vec<String>,
    /// For the instructor: the limit that stopped the compiler, if one did.
    pub limit: Option<String>,
}

/// An error as the student is shown it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Message {
    /// The file's path without `src/`.
    pub file: Option<String>,
    pub line: Option<usize>,
    pub text: String,
}

impl Message {
    pub fn new(path: Option<&str>, line: Option<usize>, text: &str) -> Self {
        let file = path.map(|path| text::printable(short_name(path)));
        Self { file, line, text: text::printable_lines(&text::shorten(text.trim_end(), 3000)) }
    }
}
