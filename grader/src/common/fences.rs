//! Text with preformatted blocks between lines of three backticks. A block's own lines are indented
//! by two spaces, so that none of them can end it.

use serde::Serialize;

use super::text;

const FENCE: &str = "```";
const INDENT: &str = "  ";

/// Some sentences, or one block without its indentation.
#[derive(Debug, PartialEq, Serialize)]
pub struct Part {
    pub text: String,
    pub is_block: bool,
}

/// `lines` as a block, to follow a sentence.
pub fn block(lines: &str) -> String {
    let lines = text::printable_lines(lines);
    let lines: String = lines.lines().map(|line| format!("{INDENT}{line}\n")).collect();
    format!("\n{FENCE}\n{lines}{FENCE}")
}

pub fn parts(text: &str) -> Vec<Part> {
    let part = |(is_block, lines): (bool, Vec<&str>)| {
        let text = match is_block {
            true => {
                Vec::from_iter(lines.iter().map(|line| line.strip_prefix(INDENT).unwrap_or(line)))
                    .join("\n")
            }
            false => lines.join("\n").trim().to_string(),
        };
        (!text.is_empty()).then_some(Part { text, is_block })
    };
    runs(text).into_iter().filter_map(part).collect()
}

/// Without the fences. The indentation still sets a block apart.
pub fn plain(text: &str) -> String {
    Vec::from_iter(runs(text).into_iter().flat_map(|(_, lines)| lines)).join("\n")
}

/// The lines between fences, and whether they are a block. One that is never closed runs to the end.
fn runs(text: &str) -> Vec<(bool, Vec<&str>)> {
    let (mut runs, mut lines, mut is_block) = (Vec::new(), Vec::new(), false);
    for line in text.split('\n') {
        match line.strip_prefix(FENCE) {
            // An opening fence may name a language, and a sentence may be added after a closing one.
            Some(rest) if is_block || rest.chars().all(char::is_alphanumeric) => {
                runs.push((is_block, std::mem::take(&mut lines)));
                lines.extend(Some(rest.trim_start()).filter(|rest| is_block && !rest.is_empty()));
                is_block = !is_block;
            }
            _ => lines.push(line),
        }
    }
    runs.push((is_block, lines));
    runs
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::none("A `b`.\n\nC.\n", "A `b`.\n\nC.", "A `b`.\n\nC.\n")]
    #[case::one("A:\n```\n  b\n\n    c\n```\nD.", "A:[b\n\n  c]D.", "A:\n  b\n\n    c\nD.")]
    #[case::fence_within("```\n  ```\n  b\n```", "[```\nb]", "  ```\n  b")]
    #[case::sentence_added("```\n  b\n``` Then.", "[b]Then.", "  b\nThen.")]
    #[case::two("```rust\n  a\n```\n```\n  b\n```", "[a][b]", "  a\n  b")]
    #[case::cut_short("A:\n```\n  b", "A:[b]", "A:\n  b")]
    fn blocks_are_found(#[case] text: &str, #[case] parted: &str, #[case] without: &str) {
        let show = |Part { text, is_block }| if is_block { format!("[{text}]") } else { text };
        assert_eq!(parts(text).into_iter().map(show).collect::<String>(), parted);
        assert_eq!(plain(text), without);
    }
}
