//! The part of the grader's `common` that the checker needs.

pub mod digest;
pub mod hand_in;
pub mod number;
pub mod sources;
pub mod text;

/// The checker knows nothing of lateness, and so is spared the grader's calendar.
pub mod moment {
    pub type Stamp = ();
}
