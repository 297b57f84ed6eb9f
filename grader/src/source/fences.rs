//! Code that was pasted from Markdown, with the lines of backticks round it.

use super::tokens::tokens;

const FENCES: [&str; 2] = ["```", "~~~"];

/// The text without its fences, nor any prose outside them. Every line keeps its number.
pub fn without_fences(text: &str) -> String {
    if !FENCES.iter().any(|fence| text.contains(fence)) {
        return text.to_string();
    }
    only_what_is_fenced(text).unwrap_or_else(|| without_lines_of_fences(text))
}

/// `None` if there is code outside the fences too, which may then be in a comment or a string.
fn only_what_is_fenced(text: &str) -> Option<String> {
    let (mut kept, mut is_inside) = (String::new(), false);
    for line in text.split_inclusive('\n') {
        let bare = line.trim();
        let before_a_fence = FENCES.iter().find_map(|fence| line.trim_end().strip_suffix(fence));
        match before_a_fence.filter(|code| is_inside && code.trim_end().ends_with(['}', ';'])) {
            _ if is_a_fence(bare) => is_inside = !is_inside,
            Some(code) => (kept, is_inside) = (kept + code, false),
            None if is_inside => kept += line.trim_end_matches('\n'),
            None if bare.ends_with(['{', '}', ';'])
                || bare.starts_with('/')
                || bare.starts_with("#[") =>
            {
                return None;
            }
            None => {}
        }
        kept.extend(line.ends_with('\n').then_some('\n'));
    }
    Some(kept).filter(|kept| !kept.trim().is_empty())
}

fn without_lines_of_fences(text: &str) -> String {
    let first_on_lines = tokens(text).into_iter().filter(|token| token.indent.is_some());
    let numbers: Vec<usize> = first_on_lines
        .filter(|token| is_a_fence(&text[token.start..]))
        .map(|token| token.line)
        .collect();
    let kept = |(number, line): (usize, &str)| match numbers.binary_search(&number) {
        Ok(_) => line.matches('\n').collect(),
        Err(_) => line.to_string(),
    };
    (1..).zip(text.split_inclusive('\n')).map(kept).collect()
}

fn is_a_fence(line: &str) -> bool {
    FENCES.iter().any(|fence| line.starts_with(fence))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("```rust\nfn f() {}\n```\n", "\nfn f() {}\n\n")]
    #[case("Here's mine (\"final):\n~~~\nfn f() {}\n~~~\n1) Thanks!", "\n\nfn f() {}\n\n")]
    #[case("```\nfn f() {\n}```", "\nfn f() {\n}")]
    #[case("fn f() {}\n```\n", "fn f() {}\n\n")]
    #[case("/*\n```\nf();\n```\n*/\nfn f() {}", "/*\n```\nf();\n```\n*/\nfn f() {}")]
    #[case(
        "```\n/// ```\n/// f();\n/// ```\nfn f() {}\n```",
        "\n/// ```\n/// f();\n/// ```\nfn f() {}\n"
    )]
    fn only_the_code_is_left(#[case] pasted: &str, #[case] code: &str) {
        assert_eq!(super::without_fences(pasted), code);
    }
}
