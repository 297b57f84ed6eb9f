//! A whole class's marks: the one value that every output file is made from.

use rust_decimal::Decimal;
use serde::Serialize;

use crate::evidence::Pair;
use crate::marking::{self, Marked};
use crate::platforms::intake::{Person, Platform};
use crate::sandbox::Sandbox;

/// `results.json`. It holds no time of day, so the same input gives the same bytes.
#[derive(Serialize)]
pub struct Results {
    pub format: u32,
    pub title: String,
    pub max: Decimal,
    pub platform: Platform,
    pub toolchain: String,
    pub sandbox: Sandbox,
    /// What the instructor should know about the class as a whole.
    pub notices: Vec<String>,
    /// On the roster, with nothing handed in.
    pub absent: Vec<Person>,
    pub submissions: Vec<Marked>,
    pub similar: Vec<Pair>,
    /// The titles of the tests.
    #[serde(skip)]
    pub tests: Vec<String>,
    /// How many submissions had to be run, and were not in the cache.
    #[serde(skip)]
    pub newly_run: usize,
}

impl Results {
    pub const FORMAT: u32 = 1;

    pub fn mean(&self) -> Decimal {
        let totals: Vec<Decimal> =
            self.submissions.iter().filter_map(|marked| marked.total).collect();
        marking::rounded(totals.iter().sum::<Decimal>() / Decimal::from(totals.len().max(1)), 2)
    }
}
