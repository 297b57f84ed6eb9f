//! What a student may be told of a doctest, or of a case of input and output, that they failed.

use super::protocol::Reply;
use super::suite::Suite;
use crate::assignment::{CaseKind, IoCase, TestCase};
use crate::common::{fences, text};

const MOST_LINES: usize = 8;
const MOST_CHARACTERS: usize = 100;

/// What follows the reason. `None` for a `#[test]`. Of a hidden case, only the name is told.
pub fn words(suite: &Suite, index: usize, case: &TestCase, reply: &Reply) -> Option<String> {
    let assignment = suite.compiler.assignment;
    let is_public = assignment.is_public(case);
    let detail = match reply {
        Reply::Wrong { detail, .. } if is_public && !detail.is_empty() => fences::block(detail),
        // A public case of input and output is run with nothing that is hidden.
        Reply::Panic { message, .. }
            if is_public && case.io().is_some() && !reply.is_unwritten() =>
        {
            fences::block(message)
        }
        _ => String::new(),
    };
    let gap = if detail.is_empty() { " " } else { "\n" };
    let name = text::printable(&assignment.case_name(&suite.prepared.cases, index));
    let which = match &case.kind {
        CaseKind::Test => return None,
        CaseKind::Io(io) if is_public => {
            format!("That was in the case `{name}`{}", given(suite, case, io))
        }
        CaseKind::Io(_) => format!("That was in the hidden case `{name}`."),
        CaseKind::Doc(_) => of_a_doctest(case, is_public && !reply.would_pass_under_cargo()),
    };
    Some(format!("{detail}{gap}{which}"))
}

fn of_a_doctest(case: &TestCase, can_be_run: bool) -> String {
    // It is called "src/lib.rs - Game::roll (line 3)". The line is the model's, and not the student's.
    let item = case.name.split_once(" - ").and_then(|(_, rest)| rest.rsplit_once(" (line "));
    let (about, filter) = match item.map(|(item, _)| item) {
        Some(item) if case.doctest().is_some_and(|doctest| doctest.is_public) => {
            (format!("`{item}`"), format!(" {}", item.split(['<', ' ']).next().unwrap_or_default()))
        }
        _ => (case.file.clone(), String::new()),
    };
    let command =
        can_be_run.then(|| format!(" To see it yourself, run `cargo test --doc{filter}`."));
    format!(
        "That was in an example in the documentation of {about}.{}",
        command.unwrap_or_default()
    )
}

/// The case's arguments and the start of its input, and how to run it.
fn given(suite: &Suite, case: &TestCase, io: &IoCase) -> String {
    let input = suite.compiler.assignment.io_file(case, "in");
    let input = String::from_utf8_lossy(&input);
    let mut lines: Vec<String> =
        input.lines().take(MOST_LINES).map(|line| text::shorten(line, MOST_CHARACTERS)).collect();
    lines.extend(input.lines().nth(MOST_LINES).map(|_| "...".to_string()));
    let arguments = text::printable(&text::shorten(&shell_words::join(&io.arguments), 300));
    let input = fences::block(&lines.join("\n"));
    let given = match (&*arguments, lines.is_empty()) {
        ("", true) => ", which has no input. ".to_string(),
        ("", false) => format!(", with this input:{input}\n"),
        (_, true) => format!(", with the arguments `{arguments}`. "),
        (_, false) => format!(", with the arguments `{arguments}` and this input:{input}\n"),
    };
    format!("{given}To see it yourself, run `cargo test {}`.", io.test)
}
