//! What each part of the work is worth, and what each penalty costs.

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::number;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Marks {
    #[serde(deserialize_with = "number::marks_of_tests")]
    pub tests: [Decimal; 8],
    #[serde(deserialize_with = "number::marks")]
    comments: Decimal,
    #[serde(deserialize_with = "number::marks")]
    names: Decimal,
    #[serde(deserialize_with = "number::marks")]
    formatting: Decimal,
    #[serde(deserialize_with = "number::marks")]
    conventions: Decimal,
    pub salvage: bool,
    #[serde(deserialize_with = "number::whole::<_, 0, 6>")]
    pub decimals: u32,
}

impl Default for Marks {
    fn default() -> Self {
        let style = Decimal::new(75, 2);
        Self {
            tests: [125, 150, 175, 200, 225, 250, 275, 300].map(|marks| Decimal::new(marks, 2)),
            comments: style,
            names: style,
            formatting: style,
            conventions: style,
            salvage: true,
            decimals: 2,
        }
    }
}

impl Marks {
    pub fn for_area(&self, area: StyleArea) -> Decimal {
        match area {
            StyleArea::Comments => self.comments,
            StyleArea::Names => self.names,
            StyleArea::Formatting => self.formatting,
            StyleArea::Conventions => self.conventions,
        }
    }

    pub fn for_tests(&self) -> Decimal {
        self.tests.iter().sum::<Decimal>().normalize()
    }

    pub fn for_style(&self) -> Decimal {
        StyleArea::ALL.map(|area| self.for_area(area)).iter().sum::<Decimal>().normalize()
    }

    pub fn full(&self) -> Decimal {
        (self.for_tests() + self.for_style()).normalize()
    }
}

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
}

/// Percentages of the full marks. Lateness has a section of its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all(deserialize = "kebab-case"))]
pub struct Penalties {
    #[serde(deserialize_with = "number::percent")]
    pub submission_files: Decimal,
    #[serde(deserialize_with = "number::percent")]
    pub build_artifacts: Decimal,
    #[serde(deserialize_with = "number::percent")]
    pub package_line: Decimal,
    #[serde(deserialize_with = "number::percent")]
    pub interface: Decimal,
}

impl Default for Penalties {
    fn default() -> Self {
        let usual = Decimal::from(5);
        Self {
            submission_files: usual,
            build_artifacts: usual,
            package_line: usual,
            interface: usual,
        }
    }
}

impl Penalties {
    /// Lateness is not one of these, and costs nothing here.
    pub fn percent(&self, rule: Penalty) -> Decimal {
        match rule {
            Penalty::SubmissionFiles => self.submission_files,
            Penalty::BuildArtifacts => self.build_artifacts,
            Penalty::PackageLine => self.package_line,
            Penalty::Interface => self.interface,
            Penalty::Late => Decimal::ZERO,
        }
    }
}
