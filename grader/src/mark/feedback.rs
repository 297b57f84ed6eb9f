//! What a student is told about one failed test, as plain text.

use crate::examine::Lesson;

pub const BLAME_WORDS: &str = "`scores` fails only because `words` does. Mend `words` first.";

pub fn of(reason: &str, lesson: &Lesson) -> String {
    let mut parts = vec![reason.to_string()];
    parts.extend(
        lesson
            .mistakes
            .iter()
            .map(|mistake| format!("The mistake: {}.\nHint: {}", mistake.name, mistake.hint)),
    );
    if let Some(example) = &lesson.example {
        parts.push(format!("For example, {}", example.detail));
        parts.push(format!("To see it yourself, put this in a new file tests/mine.rs, and run `cargo test --test mine`:\n\n{}", example.test));
    }
    parts.join("\n\n")
}
