//! Tells work from the starter, which a course's template may have in a form of its own.

use crate::assignment::cargo_toml;
use crate::common::digest;
use crate::common::sources::Sources;
use crate::platforms::intake::expected::Expected;
use crate::platforms::intake::submission::Submission;
use crate::source;

const STUB: &str = "todo!";

impl Submission {
    /// Whether it is more than the starter.
    pub fn is_begun(&self, expected: &Expected) -> bool {
        let is_the_starters = |(path, text): (&str, &str)| match expected.starter.get(path) {
            Some(starter) if path.ends_with(".rs") => {
                // The handout's copy may have unit tests, but a file of tests is the student's.
                let has_given_tests = !path.starts_with("tests/") && text.contains("test");
                gist(text) == gist(starter)
                    || (has_given_tests && gist(&source::without_tests(text)) == gist(starter))
            }
            _ => cargo_toml::is_manifest(path) || expected.is_untouched(path, text),
        };
        !self.sources.iter().all(is_the_starters)
    }

    /// A name for the work, which comments, spacing, unit tests and the manifest do not change.
    pub fn gist(&self) -> String {
        let files = self.sources.iter().filter(|(path, _)| !cargo_toml::is_manifest(path));
        let parts = files.map(|(path, text)| match path.ends_with(".rs") {
            true if path.starts_with("tests/") => [path.into(), gist(text).join(" ")],
            true => [path.into(), gist(&source::without_tests(text)).join(" ")],
            false => [path.into(), Vec::from_iter(text.split_whitespace()).join(" ")],
        });
        let parts: Vec<String> = parts.flatten().collect();
        digest::name(&parts.iter().map(String::as_bytes).collect::<Vec<_>>())
    }

    /// Whether it has as many `todo!`s as the starter, if that has any.
    pub fn has_all_its_stubs(&self, expected: &Expected) -> bool {
        let count = |sources: &Sources| {
            sources.rust().flat_map(|(_, text)| gist(text)).filter(|&word| word == STUB).count()
        };
        count(&self.sources) >= count(expected.starter).max(1)
    }
}

/// The tokens, less comments, `allow`s, the words of a stub, and the `_` before an unused name.
fn gist(text: &str) -> Vec<&str> {
    let (tokens, mut gist, mut next) = (source::code(text), Vec::new(), 0);
    let group = |start: usize| source::group_length(&tokens[start..]).max(1);
    while next < tokens.len() {
        let word = |ahead: usize| tokens.get(next + ahead).map_or("", |token| token.text);
        next += match [word(0), word(1), word(2), word(3)] {
            ["#", "[", "allow", _] => 1 + group(next + 1),
            ["#", "!", "[", "allow"] => 2 + group(next + 2),
            ["todo" | "unimplemented", "!", "(", _] => {
                gist.push(STUB);
                2 + group(next + 2)
            }
            [word, ..] => {
                gist.push(word.trim_start_matches('_'));
                1
            }
        };
    }
    gist
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::gist;

    #[rstest]
    #[case("// Ours.\n#[allow(unused)] fn f(_n: u8) -> u8 { unimplemented!() }", true)]
    #[case("fn f(n: u8) -> u8 { n }", false)]
    #[case("fn f(n: u8) -> u8 { let m = n; todo!() }", false)]
    #[case("#[inline] fn f(n: u8) -> u8 { todo!() }", false)]
    #[case("fn f(n: u8) -> u8 { todo!(", false)]
    fn only_what_could_earn_marks_counts(#[case] text: &str, #[case] is_the_same: bool) {
        let starter = "#![allow(dead_code)]\nfn f(n: u8) -> u8 {\n    todo!(\"f\")\n}";
        assert_eq!(gist(text) == gist(starter), is_the_same);
    }
}
