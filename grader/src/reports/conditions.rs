//! What a class's marks depend on, besides the work and the decisions.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

/// All of it may be shown to a student. What they must not learn is here only as a check: a hash
/// that is keyed with a random value from the output folder, so that no guess can be tried on it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    /// The grader's version.
    pub grader: String,
    /// A hash of the part of the grader that gathers evidence.
    pub engine: String,
    pub toolchain: String,
    /// Which key the three checks were made with.
    pub key: String,
    pub secret: String,
    pub assignment: String,
    /// The check of the limits, the cases of each test, and the rules that the code is read by.
    pub rules: String,
    /// The weights, the penalties and the policy on late work, in words, each with its label.
    pub settings: Vec<(String, String)>,
    /// The name of the course's time zone.
    pub time_zone: Option<String>,
}

impl Conditions {
    /// A moment as the course's own clocks show it.
    pub fn show(&self, moment: Timestamp) -> String {
        let zone = self.time_zone.as_ref().and_then(|name| TimeZone::get(name).ok());
        let local = moment.to_zoned_datetime(zone.unwrap_or(TimeZone::UTC));
        local.strftime("%Y-%m-%d %H:%M:%S %Z").to_string()
    }

    /// What has changed since `last` that could make the same work fare differently.
    pub fn changes_from(&self, last: &Self) -> Vec<&'static str> {
        let has_one_key = self.key == last.key;
        let changes = [
            (has_one_key && self.assignment != last.assignment, "the assignment changed"),
            (has_one_key && self.secret != last.secret, "the hidden tests were drawn anew"),
            (
                has_one_key && self.rules != last.rules,
                "the tests, limits or rules of marking changed",
            ),
            (self.engine != last.engine, "the grader changed"),
            (self.toolchain != last.toolchain, "the version of Rust changed"),
        ];
        changes.into_iter().filter_map(|(has_changed, what)| has_changed.then_some(what)).collect()
    }
}
