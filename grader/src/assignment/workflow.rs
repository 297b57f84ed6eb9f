//! The handout's workflow for GitHub. It is the same for every assignment, and runs only what a
//! student can run, so it has nothing to give away.

use super::folder::Files;

const PATH: &str = ".github/workflows/check-work.yml";

/// A workflow of the course's own with this name stays.
pub fn add(files: &mut Files) {
    files.0.entry(PATH.to_string()).or_insert(include_bytes!("../../assets/check-work.yml").into());
}
