//! The mark for Rust's conventions: the letter case of names, and no brackets round a condition.

use std::collections::HashSet;

use super::meaning::is_poor;
use super::names::{Name, Named, Names};
use super::vocabulary::name_words;
use crate::assignment::ModelNames;
use crate::evidence::{Finding, Judgement, Rule};

/// A step is lost for every two findings. A name that is poor has cost a mark already.
pub fn judge(names: &Names, models: &ModelNames) -> Judgement {
    let message = "Rust puts no brackets round a condition: write `if a < b {`.";
    let brackets =
        |&(path, line): &(&str, usize)| Finding::new(Rule::Conventions, path, line, message);
    let mut findings: Vec<Finding> = names.bracketed_conditions.iter().map(brackets).collect();
    let mut seen = HashSet::new();
    for name in &names.chosen {
        let counts =
            |_: &Finding| !is_poor(name) && !models.excuses(&name.text) && seen.insert(&name.text);
        findings.extend(miscased(name).filter(counts));
    }
    Judgement::new(findings.len().div_ceil(2), findings)
}

pub fn is_miscased(name: &Name) -> bool {
    miscased(name).is_some()
}

/// A finding, if the name is not in the letter case that Rust uses for such a thing.
fn miscased(name: &Name) -> Option<Finding> {
    let (text, words) = (name.text.trim_matches('_'), name_words(&name.text));
    let capitalised = |word: &String| {
        word.chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(word.chars().skip(1))
            .collect::<String>()
    };
    let (what, better) = match name.named {
        Named::Constant if text.contains(char::is_lowercase) => {
            ("constants in CAPITALS", words.join("_").to_uppercase())
        }
        Named::Type if text.starts_with(char::is_lowercase) || text.contains('_') => {
            ("types in CamelCase", words.iter().map(capitalised).collect())
        }
        Named::Local | Named::Binding | Named::Function if text.contains(char::is_uppercase) => {
            ("variables and functions in snake_case", words.join("_"))
        }
        _ => return None,
    };
    let message = format!("Rust writes {what}: rename `{}` to `{better}`.", name.text);
    Some(Finding::new(Rule::Conventions, name.path, name.line, message))
}
