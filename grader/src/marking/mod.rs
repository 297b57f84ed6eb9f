//! Evidence and the course's policy become marks. There is no I/O here, and no float.

mod attempts;
mod class;
mod concerns;
mod effects;
mod faults;
mod feedback;
mod inspected;
mod lateness;
mod marked;
mod overrides;
mod precedence;
mod stored;
mod submission;
#[cfg(test)]
mod tests;
mod total;

pub use class::{EvidenceByFingerprint, Marker};
pub use faults::{Fault, faults};
pub use marked::{
    Comment, Concern, Decision, Marked, Outcome, PenaltyMark, Review, Status, TestMark, Times,
};
pub use overrides::ClassOverrides;
pub use total::{Adjustment, Step, rounded};
