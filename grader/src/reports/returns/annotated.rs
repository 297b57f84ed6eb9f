//! A student's own Rust file, with feedback in comments. It compiles if the original does.

use std::collections::HashSet;

use crate::common::sources::short_name;
use crate::common::text;
use crate::marking::Marked;
use crate::reports::student;
use crate::source::{self, REMARK};

/// The file at `path`. All of the feedback is at its top, unless that is `elsewhere`.
pub fn file(title: &str, marked: &Marked, path: &str, elsewhere: Option<&str>) -> String {
    let head = match elsewhere {
        None => student::without_code(title, marked),
        Some(other) => format!(
            "{title}: {}\n{}\nThe rest of your feedback is in {other}.",
            marked.who(),
            marked.sum()
        ),
    };
    let notes = student::notes(marked, &text::printable(short_name(path)));
    let code = marked.sources.get(path).unwrap_or_default();
    format!("{}\n{}", as_comments(&head), with_notes(code, notes))
}

/// Only a line break ends such a comment, so no text can get out of one.
pub fn as_comments(text: &str) -> String {
    let comment = |line: &str| format!("{REMARK} {line}").trim_end().to_string() + "\n";
    text::printable_lines(text).lines().map(comment).collect()
}

/// Puts each note below its line, or below the end of a string or comment that goes on from there.
/// A note gives its line's number, since the comments above have moved that line down.
/// The remarks of earlier feedback are left out.
fn with_notes(code: &str, mut notes: Vec<(usize, String)>) -> String {
    let mut unfinished = HashSet::new();
    if !notes.is_empty() {
        for token in source::tokens(code) {
            unfinished.extend(token.line..token.line + token.text.matches('\n').count());
        }
    }
    notes.sort_by_key(|&(line, _)| line);
    let mut notes = notes.into_iter().peekable();
    let show = |(line, note): (usize, String)| as_comments(&format!("^ Line {line}: {note}"));

    let (mut annotated, old) = (String::new(), source::remark_lines(code));
    for (number, line) in (1..).zip(code.lines()) {
        let is_below_the_old_head = annotated.is_empty() && line.is_empty() && number > 1;
        if !old.contains(&number) && !is_below_the_old_head {
            annotated.extend([line, "\n"]);
        }
        let is_due = |(line, _): &(usize, String)| *line <= number && !unfinished.contains(&number);
        while let Some(note) = notes.next_if(is_due) {
            annotated += &show(note);
        }
    }
    annotated.extend(notes.map(show));
    annotated
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::below_its_line("a\nb\nc", 2, "a\nb\n//> ^ Line 2: Why?\nc\n")]
    #[case::after_a_string("f(\"a\nb\");\nc", 1, "f(\"a\nb\");\n//> ^ Line 1: Why?\nc\n")]
    #[case::after_a_comment("/* a\nb\n*/\nc", 2, "/* a\nb\n*/\n//> ^ Line 2: Why?\nc\n")]
    #[case::past_the_end("a", 9, "a\n//> ^ Line 9: Why?\n")]
    fn a_note_is_as_near_its_line_as_it_can_be(
        #[case] code: &str,
        #[case] line: usize,
        #[case] annotated: &str,
    ) {
        assert_eq!(with_notes(code, vec![(line, "Why?".into())]), annotated);
    }

    #[test]
    fn feedback_that_is_handed_in_again_has_only_the_new_remarks() {
        let code = "fn a() {}\n//> Mine.\nconst B: &str = \"\n//> ^ Line 1: Text.\n\";\n";
        let mut marked = crate::reports::tests::flawed("graded");
        marked.total = Some(2.into());
        marked.findings.truncate(1);
        marked.findings[0].line = 2;
        marked.sources.set("src/sum.rs", code.into());
        let first = file("Lab", &marked, "src/sum.rs", None);
        assert!(first.contains("//> Mine.\n//> ^ Line 2: Say more."), "{first}");

        (marked.total, marked.findings) = (Some(3.into()), Vec::new());
        marked.sources.set("src/sum.rs", first);
        let head = as_comments(&student::without_code("Lab", &marked));
        assert_eq!(file("Lab", &marked, "src/sum.rs", None), format!("{head}\n{code}"));
        for shown in [student::page("Lab", &marked).unwrap(), student::plain("Lab", &marked)] {
            assert!(shown.contains("Mine.") && !shown.contains("Say more."), "{shown}");
        }
    }

    #[rstest]
    fn no_note_changes_the_code(
        #[values("a\nfn b() {}", "a\rfn b() {}", "*/ b /*", "\" b", "/ doc\n! doc", "\u{202e}b")]
        note: &str,
        #[values(1, 2, 3, 4)] line: usize,
    ) {
        let code = "/* one\ntwo */ fn f() -> &'static str { r#\"three\nfour\"# }\nfn g() {}";
        let annotated = with_notes(code, vec![(line, note.into())]);
        assert_eq!(source::one_line(&annotated), source::one_line(code));
        assert!(annotated.contains(REMARK) && !annotated.contains(['\r', '\u{202e}']));
        assert_eq!(syn::parse_file(&annotated).unwrap().items.len(), 2);
    }
}
