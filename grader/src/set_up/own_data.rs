//! `word_list` in the course file. It replaces the data file that the assignment's key of the same
//! name points to, and tidies the new one into the form that the old one has.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::assignment::{Assignment, Facts};
use crate::common::{files, terminal, text};

/// The key in the course file, and the name of the fact.
pub const KEY: &str = "word_list";

const MOST_MEGABYTES: u64 = 32;

/// The file that credits the old list, and so must not go out with another.
const NOTICE: &str = "NOTICE";

/// A list as students get it: capitals, sorted, CRLF, and no final newline.
struct WordList {
    text: String,
    /// Lines of the original file that were not words.
    left_out: Vec<usize>,
}

pub fn replace(assignment: &mut Assignment, path: &Path) -> Result<()> {
    let shown = path.display();
    let Some(old_name) = assignment.settings.replaceable.clone() else {
        bail!("the course file has a word_list, {shown}, but {} uses none", assignment.shown);
    };
    let text = files::read_text(path, MOST_MEGABYTES)?;
    let list = WordList::parse(&text).with_context(|| shown.to_string())?;
    if let Some(first) = list.left_out.first() {
        let lines = text::count(list.left_out.len(), "line");
        terminal::warn(&format!(
            "{shown}: left out {lines} with more than A to Z, starting at line {first}"
        ));
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let name = stem.replace(|letter| !is_plain(letter), "_") + ".txt";

    let files = &mut assignment.files.0;
    if files.get(&old_name).is_none_or(|old| old != list.text.as_bytes()) {
        files.remove(NOTICE);
    }
    // A submission may know the list by either name.
    files.extend([&old_name, &name].map(|name| (name.clone(), list.text.clone().into_bytes())));
    assignment.renamed.extend((name != old_name).then_some((old_name, name)));
    Ok(())
}

/// The fact `word_list`: what the handout calls the list.
pub fn facts(assignment: &Assignment) -> Facts {
    let name =
        assignment.renamed.first().map(|(_, new)| new).or(assignment.settings.replaceable.as_ref());
    name.map(|name| (KEY.to_string(), name.clone())).into_iter().collect()
}

impl WordList {
    fn parse(text: &str) -> Result<Self> {
        // A spreadsheet may have quoted the words, or given them empty neighbours.
        let padding =
            |letter: char| letter.is_whitespace() || "\",;\u{feff}\u{200b}".contains(letter);
        let lines: Vec<&str> = text.lines().map(|line| line.trim_matches(padding)).collect();
        let is_word = |line: &str| line.bytes().all(|letter| letter.is_ascii_alphabetic());

        let (mut words, mut left_out) = (Vec::new(), Vec::new());
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
            if is_word(line) {
                words.push(line.to_ascii_uppercase());
            } else {
                left_out.push(index + 1);
            }
        }
        if left_out.len() > words.len() {
            let line = left_out[left_out.len() / 2];
            let shown = text::shorten(lines[line - 1], 40);
            bail!("line {line} is \"{shown}\"; a word list has one word of A to Z on each line");
        }
        words.sort_unstable();
        words.dedup();
        ensure!(!words.is_empty(), "it has no word");
        Ok(Self { text: words.join("\r\n"), left_out })
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("AA\nCAT\nZOO\n")]
    #[case("My Words (2019). 3 words.\n\nAA\nCAT\nZOO")]
    #[case("zoo\n Cat \n\naa\nCAT\ncat's\n")]
    #[case("\"AA\";\n\"CAT\";\n\"ZOO\";\n;\n")]
    fn an_untidy_list_reads_as_a_clean_one(#[case] text: &str) {
        assert_eq!(WordList::parse(text).unwrap().text, "AA\r\nCAT\r\nZOO");
    }

    #[rstest]
    #[case("", "no word")]
    #[case("AA rough lava\nAB a muscle", "line 2")]
    fn what_is_no_list_is_refused(#[case] text: &str, #[case] cause: &str) {
        let error = WordList::parse(text).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
