//! A group's name, as a table has it and as each platform spells it in a download.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::keys::join_words;
use super::listed::ListedPerson;
use super::saved_id;

/// Moodle leaves these out of a file's name.
const NOT_IN_MOODLE: &str = "&<>\"`|':\\/";

/// What tells a row's group from every other. Moodle's own names are exact. Typed ones may vary.
pub fn identity(row: &ListedPerson) -> String {
    if row.person.participant.is_empty() { as_typed(&row.group) } else { row.group.clone() }
}

/// Without letter case, accents or spacing, so that `team-3` is "Team 3". Numbers stay apart:
/// "Lab 1-11" is not "Lab 11-1".
pub fn as_typed(name: &str) -> String {
    let name = saved_id::read(name).unwrap_or(name.to_string()).to_lowercase();
    let is_spacing = |mark: char| {
        mark.is_whitespace() || "-–_.,()".contains(mark) || NOT_IN_MOODLE.contains(mark)
    };
    let letters: String = name.nfd().filter(|&mark| !is_combining_mark(mark)).collect();
    join_words(letters.split(is_spacing))
}

/// As in the name of a folder from Moodle, which may have written `&` as `&amp;` first.
pub fn as_in_moodle(name: &str) -> String {
    let name = name.replace('_', " ").replace("amp;", "");
    let kept: String = name.nfc().filter(|&mark| !NOT_IN_MOODLE.contains(mark)).collect();
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// As in the name of a file from Canvas, which keeps only letters and digits.
pub fn as_in_canvas(name: &str) -> String {
    name.to_lowercase().nfd().filter(|mark| mark.is_alphanumeric()).collect()
}
