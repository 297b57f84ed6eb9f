//! The feedback that fits in one cell of a table.

use crate::common::text;
use crate::marking::Marked;
use crate::reports::student;

/// A cell of Excel's holds 32,767 units of UTF-16, and a character may take two.
const MOST_CHARACTERS: usize = 16_000;

/// A student's plain text without the copy of their code. The marks come first, so they stay
/// if it has to be cut short.
pub fn comment(title: &str, marked: &Marked) -> String {
    text::shorten(student::without_code(title, marked).trim_end(), MOST_CHARACTERS)
}
