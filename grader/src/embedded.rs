//! The grader's own package, built into it: for the demo, and to be built again on Gradescope.

/// Paths and texts. `build.rs` makes the list.
pub static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
