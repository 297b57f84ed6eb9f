//! The areas of style and the kinds of penalty. The students' checker is built from this file too.

use serde::{Deserialize, Serialize};

/// One of the four style marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StyleArea {
    Comments,
    Names,
    Formatting,
    Conventions,
}

impl StyleArea {
    pub const ALL: [Self; 4] = [Self::Comments, Self::Names, Self::Formatting, Self::Conventions];

    pub fn name(self) -> &'static str {
        match self {
            Self::Comments => "comments",
            Self::Names => "names",
            Self::Formatting => "formatting",
            Self::Conventions => "conventions",
        }
    }
}

/// A reason to take off a share of the full marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Penalty {
    SubmissionFiles,
    BuildArtifacts,
    PackageLine,
    Interface,
    Late,
}

impl Penalty {
    pub const ALL: [Self; 5] = [
        Self::SubmissionFiles,
        Self::BuildArtifacts,
        Self::PackageLine,
        Self::Interface,
        Self::Late,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::SubmissionFiles => "submission-files",
            Self::BuildArtifacts => "build-artifacts",
            Self::PackageLine => "package-line",
            Self::Interface => "interface",
            Self::Late => "late",
        }
    }

    /// What a student sees in place of the name. In lower case, it can follow "the penalty for".
    pub fn title(self) -> &'static str {
        match self {
            Self::SubmissionFiles => "Missing or extra files",
            Self::BuildArtifacts => "Handing in compiled output",
            Self::PackageLine => "A needless module or package line",
            Self::Interface => "Breaking a rule of the assignment",
            Self::Late => "Late work",
        }
    }
}
