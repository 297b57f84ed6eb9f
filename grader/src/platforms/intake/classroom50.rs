//! What Classroom 50's `gh teacher download` adds to the clones, and no student handed in.

use super::kinds::CLASSROOM_50;
use super::upload::Layout;

/// Its own autograder's marks: in each clone, and beside them all.
const RESULTS: [&str; 2] = ["result.json", "results.json"];
const SCORES: &str = "scores.csv";

/// `cs1-lab_submissions_2027_01_15_T_17_00_00`
pub fn is_a_download(name: &str) -> bool {
    name.split_once("_submissions_").is_some_and(|(_, time)| time.get(10..13) == Some("_T_"))
}

pub fn leave_out_scores(layout: &mut Layout) {
    let mut entries = layout.uploads.iter().flat_map(|upload| &upload.entries);
    if entries.any(|entry| entry.path == CLASSROOM_50) {
        layout.unclaimed.retain(|name| name != SCORES);
        for upload in &mut layout.uploads {
            upload.entries.retain(|entry| !RESULTS.contains(&&*entry.path));
        }
    }
}
