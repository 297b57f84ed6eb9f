//! Reads a submission's text, for the style marks and for the rules about the interface.
//! It makes findings, and knows nothing of what they cost. The students' checker is built from
//! this folder too, so nothing here may need the sandbox or the model.

#[cfg(test)]
mod name_tests;
mod parsed;
mod programs;
pub mod reading;
mod rules;
mod style;
#[cfg(test)]
mod style_tests;
#[cfg(test)]
mod tests;
mod wrapping;

use anyhow::Result;

pub use parsed::{last_name, owner, parsable};
pub use programs::Programs;
pub use rules::forbidden_unsafe;
use style::formatting::{self, Formatted};
pub use style::model_names::model_names;
pub use style::starter_comments::StarterComments;
pub use style::vocabulary::comment_words;
use style::{comments, effort};

use crate::assignment::Interface;
use crate::common::sources::Sources;
use crate::evidence::{Finding, Inspection, Judgement, Rule};
use crate::source::{self, ItemKind, Outline};

/// What an assignment wants looked at, besides the rules of its interface.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub style: bool,
    /// Whether a file that wraps itself in a module is reported and mended.
    pub wrappings: bool,
}

/// A submission's text, once it has been read.
pub struct Inspected {
    /// The text to build: without Markdown's fences, and without what `wrappings` tells of.
    pub repaired: Sources,
    /// What broke the `package-line` rule.
    pub wrappings: Vec<String>,
    pub inspection: Inspection,
}

pub fn inspect(
    programs: &dyn Programs,
    interface: &Interface,
    wanted: Wanted,
    submitted: &Sources,
) -> Result<Inspected> {
    let written = submitted.map_rust(|_, text| source::without_fences(text));
    let mut wrappings = Vec::new();
    let repaired = written.map_rust(|path, text| {
        if !wanted.wrappings {
            return text.to_string();
        }
        let (text, faults) = wrapping::repair(interface, path, text);
        wrappings.extend(faults.into_iter().take(3));
        text
    });
    let inspection = judge(programs, interface, wanted.style, &written, &repaired)?;
    Ok(Inspected { repaired, wrappings, inspection })
}

/// `original` is what was handed in, and `repaired` is the same after [`wrapping::repair`].
fn judge(
    programs: &dyn Programs,
    interface: &Interface,
    judges_style: bool,
    original: &Sources,
    repaired: &Sources,
) -> Result<Inspection> {
    if !judges_style && !rules::any_apply(&interface.rules) {
        return Ok(Inspection::default());
    }
    let repaired = &without_test_modules(&interface.starter, repaired);
    let reading = reading::in_a_child(programs, interface, repaired)?.unwrap_or_default();
    let is_read = |(path, text)| reading.parsable.get(path) == Some(text);
    let mut inspection = Inspection {
        interface: reading.interface,
        interface_doubts: reading.doubts,
        is_partly_unread: !repaired.rust().all(is_read),
        ..Inspection::default()
    };
    if !judges_style {
        return Ok(inspection);
    }

    let [names, formatting, conventions] = match repaired.rust().next() {
        Some((path, _)) if reading.parsable.is_empty() => {
            [Rule::Names, Rule::Formatting, Rule::Conventions].map(|rule| unreadable(rule, path))
        }
        _ => {
            let files = format(programs, interface, original, &reading.parsable)?;
            inspection.is_partly_unread |= files.len() < reading.parsable.iter().count();
            [reading.names, formatting::judge(&interface.starter, &files), reading.conventions]
        }
    };
    let own_words = &repaired.map_rust(|_, text| source::without_remarks(text));
    Ok(Inspection {
        style: [comments::judge(interface, own_words), names, formatting, conventions],
        effort: effort::judge(interface, repaired),
        ..inspection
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
    programs: &dyn Programs,
    interface: &Interface,
    original: &'a Sources,
    parsable: &'a Sources,
) -> Result<Vec<Formatted<'a>>> {
    let mut files = Vec::new();
    for (path, parsable) in parsable.iter() {
        let mut texts = vec![original.get(path).unwrap_or_default(), parsable];
        texts.dedup();
        for (attempt, text) in texts.into_iter().enumerate() {
            if let Some(tidied) = formatting::rustfmt(programs, interface, text)? {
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
