//! Compares what a program printed with what it should have. Students' `cargo test` has this file
//! too, so it keeps to what every edition of Rust allows.

const MOST_LINES: usize = 6;
const MOST_CHARACTERS: usize = 100;

/// A program that prints more than this cannot be right, and may never stop.
pub fn most_bytes(expected: &[u8]) -> u64 {
    4 * expected.len() as u64 + (1 << 20)
}

/// `None` if they agree. Unless `is_exact`, white space at the end of a line or of the whole is
/// disregarded.
pub fn difference(expected: &[u8], printed: &[u8], is_exact: bool) -> Option<String> {
    let (expected, printed) = (lines(expected, is_exact), lines(printed, is_exact));
    if expected == printed {
        return None;
    }
    let same = expected.iter().zip(&printed).take_while(|(one, other)| one == other).count();
    let (wanted, got) = (&expected[same..], &printed[same..]);
    let ends = wanted.iter().rev().zip(got.iter().rev());
    let same_at_the_end = ends.take_while(|(one, other)| one == other).count();
    let (wanted, got) =
        (&wanted[..wanted.len() - same_at_the_end], &got[..got.len() - same_at_the_end]);
    let column = match (wanted.first(), got.first()) {
        (Some(one), Some(other)) => one.iter().zip(*other).take_while(|(a, b)| a == b).count(),
        _ => 0,
    };

    let mut text = format!("From line {}, where - is expected and + is yours:", same + 1);
    for &(sign, part) in
        &[(' ', &expected[same.saturating_sub(2)..same]), ('-', wanted), ('+', got)]
    {
        for line in part.iter().take(MOST_LINES) {
            text += &format!("\n{} {}", sign, show(line, column, is_exact));
        }
        if part.len() > MOST_LINES {
            text += &format!("\n{} (and {} more lines)", sign, part.len() - MOST_LINES);
        }
    }
    Some(text)
}

fn lines(text: &[u8], is_exact: bool) -> Vec<&[u8]> {
    let mut lines: Vec<&[u8]> = text.split_inclusive(|byte| *byte == b'\n').collect();
    if !is_exact {
        for line in &mut lines {
            let last = line.iter().rposition(|byte| !byte.is_ascii_whitespace());
            *line = &line[..last.map_or(0, |last| last + 1)];
        }
        lines.truncate(lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1));
    }
    lines
}

/// The part of a line that is near `column`, with what is hard to see spelt out.
fn show(line: &[u8], column: usize, is_exact: bool) -> String {
    let start = column.saturating_sub(MOST_CHARACTERS / 2).min(line.len());
    let start = if line.len() > MOST_CHARACTERS { start } else { 0 };
    let rest = String::from_utf8_lossy(&line[start..]);
    let mut shown = String::from(if start > 0 { "..." } else { "" });
    for character in rest.chars().take(MOST_CHARACTERS) {
        match character {
            ' ' => shown.push(character),
            _ if character.is_control() || character.is_whitespace() => {
                shown.extend(character.escape_default())
            }
            _ => shown.push(character),
        }
    }
    if rest.chars().count() > MOST_CHARACTERS {
        shown += "...";
    }
    if is_exact || line.is_empty() { format!("\"{}\"", shown) } else { shown }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("a\nb\n", "a \t\r\nb", true)]
    #[case("a\n", "a\n\n \n", true)]
    #[case("", "\n", true)]
    #[case("a\n", " a\n", false)]
    #[case("a\n\nb\n", "a\nb\n", false)]
    #[case("a b\n", "a  b\n", false)]
    #[case("a\n", "a\na\n", false)]
    fn only_ends_cost_nothing(#[case] expected: &str, #[case] printed: &str, #[case] agree: bool) {
        let differs = |is_exact| difference(expected.as_bytes(), printed.as_bytes(), is_exact);
        assert_eq!(differs(false).is_none(), agree);
        assert!(differs(true).is_some());
    }

    #[rstest]
    #[case("a\nb\nc\n", "a\nc\n", false, "line 2, where - is expected and + is yours:\n  a\n- b")]
    #[case("a\n", "a\r\n", true, "\n- \"a\\n\"\n+ \"a\\r\\n\"")]
    #[case("a\n", "\u{1b}[2J", false, "\n- a\n+ \\u{1b}[2J")]
    #[case(&("x".repeat(500) + "1"), &("x".repeat(500) + "2"), false, "xxx2")]
    #[case("", &"y\n".repeat(1000), false, "+ y\n+ (and 994 more lines)")]
    fn a_difference_is_short_and_shows_the_place(
        #[case] expected: &str,
        #[case] printed: &str,
        #[case] is_exact: bool,
        #[case] end: &str,
    ) {
        let text = difference(expected.as_bytes(), printed.as_bytes(), is_exact).unwrap();
        assert!(text.ends_with(end) && text.len() < 200, "{text}");
    }
}
