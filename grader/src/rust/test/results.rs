//! What came of running some cases.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::protocol::{Reply, Stop};
use crate::sandbox::{Peak, Usage};

/// How each case that was run ended, by its place.
#[derive(Default)]
pub struct CaseResults {
    pub replies: BTreeMap<usize, Reply>,
    pub times: BTreeMap<usize, Usage>,
    /// Those that drew random numbers, as a hash map does.
    pub drew: BTreeSet<usize>,
    /// The CPU time of all the runs.
    pub cpu: Duration,
    pub was_strained: bool,
    pub peak: Peak,
    pub used_network: bool,
}

impl CaseResults {
    pub fn has_an_endless_one(&self) -> bool {
        self.replies.values().any(|reply| *reply == Reply::Stopped(Stop::Endless))
    }
}
