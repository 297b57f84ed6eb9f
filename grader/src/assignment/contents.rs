//! What each marked test is made of, as a hash. It tells a test that was renamed from a new one.

use std::collections::HashMap;

use super::case::{CaseKind, TestCase};
use super::loaded::Assignment;
use super::plan::MarkedTest;
use crate::common::digest;
use crate::source;

impl Assignment {
    /// Fills in each test's `content`.
    pub(super) fn describe_contents(&self, tests: &mut [MarkedTest], cases: &[TestCase]) {
        let mut files: HashMap<&str, HashMap<&str, String>> = HashMap::new();
        for test in tests {
            let mut parts: Vec<String> =
                test.input_sets.iter().map(|set| self.set_name(set)).collect();
            parts.extend(test.catches.iter().map(|&index| self.mistakes[index].form.clone()));
            parts.extend(test.clippy.then(|| "clippy".to_string()));
            parts.extend(test.within.map(|_| "within".to_string()));
            for case @ TestCase { kind, name, file, .. } in test.cases.iter().map(|&at| &cases[at])
            {
                match kind {
                    CaseKind::Test => {}
                    CaseKind::Doc(doctest) => {
                        parts.push(source::one_line(&doctest.code));
                        continue;
                    }
                    CaseKind::Io(io) => {
                        let arguments = io.arguments.join(" ");
                        parts
                            .push(digest::name(&[&self.io_file(case, "in"), arguments.as_bytes()]));
                        continue;
                    }
                }
                let text = || self.test_code.get(file).or(self.model.get(file)).unwrap_or_default();
                let bodies = files.entry(file).or_insert_with(|| bodies(text()));
                let (module, function) = name.rsplit_once("::").unwrap_or(("", name));
                // A test that a macro makes has only its name.
                let body = bodies.get(function).map_or(function, String::as_str);
                parts.push(format!("{module} {body}"));
            }
            parts.sort();
            let parts: Vec<&[u8]> = parts.iter().map(String::as_bytes).collect();
            test.content = digest::name(&parts)[..12].to_string();
        }
    }
}

/// The tokens of each function's body, by its name.
fn bodies(text: &str) -> HashMap<&str, String> {
    let (tokens, mut bodies) = (source::code(text), HashMap::<&str, String>::new());
    for (place, pair) in tokens.windows(2).enumerate().filter(|(_, pair)| pair[0].text == "fn") {
        let rest = &tokens[place..];
        let Some(start) = rest.iter().position(|token| token.text == "{") else { continue };
        let body = rest[start..].iter().take(source::group_length(&rest[start..]));
        bodies.entry(pair[1].text).or_default().extend(body.flat_map(|token| [token.text, " "]));
    }
    bodies
}
