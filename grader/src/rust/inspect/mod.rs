//! Reads a submission's text, for the style marks and for the rules about the interface.
//! It makes findings, and knows nothing of what they cost.

mod parsed;
pub mod reading;
mod rules;
mod style;
#[cfg(test)]
mod style_tests;
#[cfg(test)]
mod tests;
pub mod wrapping;

use anyhow::Result;

pub use parsed::{last_name, owner, parsable};
use style::formatting::{self, Formatted};
pub use style::starter_comments::StarterComments;
pub use style::vocabulary::comment_words;
use style::{comments, effort};

use crate::assignment::Interface;
use crate::common::sources::Sources;
use crate::evidence::{Finding, Inspection, Judgement, Rule};
use crate::rust::tools::Tools;
use crate::sandbox::Cell;
use crate::source::{self, ItemKind, Outline};

/// `original` is what was handed in, and `repaired` is the same after [`wrapping::repair`].
pub fn inspect(
    tools: &Tools,
    cell: &Cell,
    interface: &Interface,
    judges_style: bool,
    original: &Sources,
    repaired: &Sources,
) -> Result<Inspection> {
    if !judges_style && !rules::any_apply(&interface.rules) {
        return Ok(Inspection::default());
    }
    let repaired = &without_test_modules(&interface.starter, repaired);
    let reading = reading::in_a_child(tools, cell, interface, repaired)?.unwrap_or_default();
    if !judges_style {
        return Ok(Inspection { interface: reading.interface, ..Inspection::default() });
    }

    let [names, formatting, conventions] = match repaired.rust().next() {
        Some((path, _)) if reading.parsable.is_empty() => {
            [Rule::Names, Rule::Formatting, Rule::Conventions].map(|rule| unreadable(rule, path))
        }
        _ => {
            let files = format(tools, cell, &interface.edition, original, &reading.parsable)?;
            [reading.names, formatting::judge(&interface.starter, &files), reading.conventions]
        }
    };
    Ok(Inspection {
        interface: reading.interface,
        style: [comments::judge(interface, repaired), names, formatting, conventions],
        effort: effort::judge(interface, repaired),
    })
}

/// Leaves out each file that a student added for their own tests, with `#[cfg(test)] mod name;`.
fn without_test_modules(starter: &Sources, sources: &Sources) -> Sources {
    let mut endings = Vec::new();
    for (_, text) in sources.rust() {
        for item in Outline::of(text).items {
            if item.kind == ItemKind::Module
                && item.body.is_none()
                && source::is_for_tests(text, &item)
            {
                endings.extend([format!("/{}.rs", item.name), format!("/{}/mod.rs", item.name)]);
            }
        }
    }
    let is_for_tests =
        |path: &str| starter.get(path).is_none() && endings.iter().any(|end| path.ends_with(end));
    sources.rust().filter(|(path, _)| !is_for_tests(path)).collect()
}

/// Runs rustfmt on each file as it was written or, failing that, on as much of it as parses.
/// A file that was wrapped in a `mod` is rightly indented as it was written, and not as repaired.
fn format<'a>(
    tools: &Tools,
    cell: &Cell,
    edition: &str,
    original: &'a Sources,
    parsable: &'a Sources,
) -> Result<Vec<Formatted<'a>>> {
    let mut files = Vec::new();
    for (path, parsable) in parsable.iter() {
        let mut texts = vec![original.get(path).unwrap_or_default(), parsable];
        texts.dedup();
        for (attempt, text) in texts.into_iter().enumerate() {
            if let Some(tidied) = formatting::rustfmt(tools, cell, edition, text)? {
                files.push(Formatted { path, text, tidied, is_as_written: attempt == 0 });
                break;
            }
        }
    }
    Ok(files)
}

/// The loss of a whole style mark, for a submission of which no file parses.
fn unreadable(rule: Rule, path: &str) -> Judgement {
    let message = "This cannot be read as Rust, so it cannot be judged: make it compile first.";
    Judgement::new(usize::MAX, vec![Finding::new(rule, path, 1, message)])
}
