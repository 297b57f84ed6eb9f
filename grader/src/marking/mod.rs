//! Evidence and the course's policy become marks. There is no I/O here, and no float.

mod attempts;
mod class;
mod concerns;
mod decide;
mod effects;
mod failures;
mod faults;
mod feedback;
mod inspected;
mod lateness;
mod marked;
mod members;
mod numbering;
mod overrides;
mod precedence;
mod review;
mod rules;
mod seen;
mod strays;
mod submission;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_over_time;
mod total;
mod work;

pub use class::{EvidenceByFingerprint, Marker};
pub use faults::{Fault, faults};
pub use lateness::late_percent;
pub use marked::{Comment, Decision, Marked, Outcome, PenaltyMark, Status, TestMark};
pub use members::member_id;
pub use overrides::{ClassOverrides, Extent};
pub use review::{Concern, Review};
pub use seen::Seen;
pub use total::{Adjustment, Step, rounded};
