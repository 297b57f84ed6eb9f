//! Changing a text so that rustc's messages stay true to it.

use std::ops::Range;

/// Replaces ranges that do not overlap. Every line keeps its number.
pub fn edit_in_place(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let mut edited = String::new();
    let mut done = 0;
    for (range, replacement) in edits {
        if range.start < done {
            continue;
        }
        edited += &text[done..range.start];
        edited += &replacement;
        edited.extend(text[range.clone()].matches('\n'));
        done = range.end;
    }
    edited + &text[done..]
}
