//! Reads a data file as the program runs, for the files of `[while_marking]`. It is compiled once
//! here, and not again with each submission.

use std::fs;
use std::sync::{Mutex, PoisonError};

/// Each file that has been read, with its stamp and its text.
static FILES: Mutex<Vec<(&str, Stamp, &str)>> = Mutex::new(Vec::new());

/// Changes when the grader swaps another file in.
type Stamp = Option<(u64, Option<std::time::SystemTime>)>;

/// The lines that are left of a file. They are what `str::lines` gives, but short ones come quicker.
pub struct Lines(&'static str);

/// The lines of the file at `path`, which is read again only if it has changed.
#[inline(never)]
pub fn lines_of(path: &'static str) -> Lines {
    let mut files = FILES.lock().unwrap_or_else(PoisonError::into_inner);
    let stamp = fs::metadata(path).ok().map(|found| (found.len(), found.modified().ok()));
    let last = files.iter().rev().find(|(known, ..)| *known == path);
    if let Some((.., text)) = last.filter(|(_, known, _)| *known == stamp || stamp.is_none()) {
        return Lines(text);
    }
    let text: &str = fs::read_to_string(path).expect(path).leak();
    files.push((path, stamp, text));
    Lines(text)
}

impl Iterator for Lines {
    type Item = &'static str;

    #[inline(never)]
    fn next(&mut self) -> Option<&'static str> {
        let text = self.0;
        let Some(end) = end_of_line(text.as_bytes()) else {
            self.0 = "";
            return Some(text).filter(|text| !text.is_empty());
        };
        self.0 = &text[end + 1..];
        let has_a_return = end > 0 && text.as_bytes()[end - 1] == b'\r';
        Some(&text[..end - usize::from(has_a_return)])
    }
}

/// It looks at eight bytes at once, since a loop over a long list spends much of its time here.
fn end_of_line(bytes: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let mut start = 0;
    while let Some(Ok(eight)) = bytes.get(start..start + 8).map(<[u8; 8]>::try_from) {
        // A line feed becomes a zero, and then the first zero is the lowest byte to get its top bit set.
        let differences = u64::from_le_bytes(eight) ^ (ONES * u64::from(b'\n'));
        let zeros = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        if zeros != 0 {
            return Some(start + zeros.trailing_zeros() as usize / 8);
        }
        start += 8;
    }
    bytes[start..].iter().position(|&byte| byte == b'\n').map(|place| start + place)
}
