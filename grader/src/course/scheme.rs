//! What each part of the work is worth, and what each penalty costs.

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::categories::{Penalty, StyleArea};
use super::criteria::Criterion;
use crate::common::number;

/// What an assignment offers. The course file may change any number in it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Scheme {
    pub title: String,
    pub tests: Vec<Decimal>,
    /// Those of the tests.
    pub titles: Vec<String>,
    pub style: StyleMarks,
    pub criteria: Vec<Criterion>,
    pub penalties: Penalties,
}

/// The marks in force, once the course file has had its say.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    pub tests: Vec<Decimal>,
    /// Whether the course file gave those as a list, which does not follow a test that moves.
    #[serde(default)]
    pub tests_by_position: bool,
    pub style: StyleMarks,
    /// What a person marks.
    pub criteria: Vec<Criterion>,
    /// Whether code that does not compile is marked in part.
    pub salvage: bool,
    /// Whether a test is passed if it fails only through a function that has failed one of its own.
    pub follow_through: bool,
    /// Whether a comparison may be asked with a shorter text in place of a data file.
    pub shortcuts: bool,
    /// How many decimal places a total is rounded to.
    pub decimals: u32,
}

/// The marks for each area of style, in the order of [`StyleArea::ALL`]. `None` is not judged.
pub type StyleMarks = [Option<Decimal>; 4];

impl Marks {
    pub fn for_area(&self, area: StyleArea) -> Decimal {
        self.style[area as usize].unwrap_or_default()
    }

    pub fn for_tests(&self) -> Decimal {
        self.tests.iter().sum::<Decimal>().normalize()
    }

    pub fn for_style(&self) -> Decimal {
        StyleArea::ALL.map(|area| self.for_area(area)).iter().sum::<Decimal>().normalize()
    }

    pub fn for_criteria(&self) -> Decimal {
        self.criteria.iter().map(|criterion| criterion.marks).sum::<Decimal>().normalize()
    }

    pub fn full(&self) -> Decimal {
        (self.for_tests() + self.for_style() + self.for_criteria()).normalize()
    }
}

/// Percentages of the full marks. `None` is not taken. Lateness has a section of its own.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Penalties {
    #[serde(
        deserialize_with = "number::optional_percent",
        skip_serializing_if = "Option::is_none"
    )]
    pub submission_files: Option<Decimal>,
    #[serde(
        deserialize_with = "number::optional_percent",
        skip_serializing_if = "Option::is_none"
    )]
    pub build_artifacts: Option<Decimal>,
    #[serde(
        deserialize_with = "number::optional_percent",
        skip_serializing_if = "Option::is_none"
    )]
    pub package_line: Option<Decimal>,
    #[serde(
        deserialize_with = "number::optional_percent",
        skip_serializing_if = "Option::is_none"
    )]
    pub interface: Option<Decimal>,
}

impl Penalties {
    /// Lateness is not one of these, and costs nothing here.
    pub fn percent(&self, rule: Penalty) -> Decimal {
        let percent = match rule {
            Penalty::SubmissionFiles => self.submission_files,
            Penalty::BuildArtifacts => self.build_artifacts,
            Penalty::PackageLine => self.package_line,
            Penalty::Interface => self.interface,
            Penalty::Late => None,
        };
        percent.unwrap_or_default().normalize()
    }

    /// These penalties, at the course's rates.
    pub(super) fn changed_by(&self, course: &Self) -> Self {
        Self {
            submission_files: changed(self.submission_files, course.submission_files),
            build_artifacts: changed(self.build_artifacts, course.build_artifacts),
            package_line: changed(self.package_line, course.package_line),
            interface: changed(self.interface, course.interface),
        }
    }
}

/// A course can change the size of what an assignment asks for, but cannot add to it.
pub(super) fn changed(assignment: Option<Decimal>, course: Option<Decimal>) -> Option<Decimal> {
    assignment.map(|usual| course.unwrap_or(usual))
}
