//! The smallest things that are passed or failed: a `#[test]`, a doctest, or one run of a program.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The programs of doctests are numbered from here, after those of the package's targets.
const FIRST_OF_DOCTESTS: usize = 1 << 16;

/// They are found by building the model.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TestCase {
    pub kind: CaseKind,
    /// A place in the package's targets.
    pub target: usize,
    /// As `cargo test -- --list` prints it, or else the `NAME` of `NAME.in`.
    pub name: String,
    /// The file that it is written in, or its `NAME.in`.
    pub file: String,
    /// The CPU time and the time asleep that the model takes, in seconds.
    pub model_seconds: (f64, f64),
    /// Whether it gets a process of its own, because the tests of its target disturb each other.
    pub runs_alone: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum CaseKind {
    Test,
    Doc(Doctest),
    Io(IoCase),
}

/// An example in the model's documentation.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Doctest {
    /// Its place among the doctests.
    pub number: usize,
    /// A whole program, as rustdoc makes it.
    pub code: String,
    pub edition: String,
    pub expects: Expects,
    /// Whether it is compiled with the others, which is quicker.
    pub is_merged: bool,
    /// Whether the handout has it.
    pub is_public: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Expects {
    ToPass,
    ToPanic,
    ToCompile,
    /// With the errors that it has with the model.
    NotToCompile(Vec<Rejection>),
}

/// An error of rustc's in a doctest's code.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rejection {
    pub code: String,
    pub range: Range<usize>,
    pub line: usize,
}

/// One run of a program.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct IoCase {
    pub arguments: Vec<String>,
    /// `None` if any will do.
    pub status: Option<i32>,
    /// The name of its `#[test]` in the handout.
    pub test: String,
}

impl TestCase {
    pub fn new(kind: CaseKind, target: usize, name: String, file: String) -> Self {
        Self { kind, target, name, file, model_seconds: (0.0, 0.0), runs_alone: false }
    }

    /// The number of the program of tests that has it, if it is in one.
    pub fn program(&self) -> Option<usize> {
        match &self.kind {
            CaseKind::Test => Some(self.target),
            CaseKind::Doc(doctest) => doctest.program(),
            CaseKind::Io(_) => None,
        }
    }

    pub fn doctest(&self) -> Option<&Doctest> {
        if let CaseKind::Doc(doctest) = &self.kind { Some(doctest) } else { None }
    }

    pub fn io(&self) -> Option<&IoCase> {
        if let CaseKind::Io(case) = &self.kind { Some(case) } else { None }
    }

    /// Whether its checks are made in a process that may have the student's code in it.
    pub fn runs_with_the_work(&self) -> bool {
        self.is_run() && self.io().is_none()
    }

    /// False for a doctest that is only compiled.
    pub fn is_run(&self) -> bool {
        self.doctest().is_none_or(|own| matches!(own.expects, Expects::ToPass | Expects::ToPanic))
    }
}

impl Doctest {
    /// How the names of the files that doctests are compiled from begin.
    pub const PREFIX: &str = "grader_doctest_";

    pub fn program(&self) -> Option<usize> {
        let own = if self.is_merged { 0 } else { 1 + self.number };
        (!matches!(self.expects, Expects::NotToCompile(_))).then_some(FIRST_OF_DOCTESTS + own)
    }

    /// The name of its file, its module and its `#[test]`.
    pub fn stem(&self) -> String {
        format!("{}{}", Self::PREFIX, self.number)
    }
}
