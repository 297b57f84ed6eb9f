//! Source text becomes findings. It knows nothing of what they cost.

mod finding;
mod parsed;
pub mod reading;
pub mod style;
#[cfg(test)]
mod tests;

use anyhow::Result;
use serde::{Deserialize, Serialize};

pub use finding::{Finding, Rule};
pub use parsed::{Parsed, impls, last_name, line, owner, parsable};
use style::formatting::{self, Comparison};
use style::{Judgement, comments};

use crate::assignment::interface::{ByFile, Sources};
use crate::build::Compiler;
use crate::sandbox::Cell;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Inspection {
    pub parses: ByFile<bool>,
    pub interface: Vec<Finding>,
    /// Comments, names, formatting and conventions.
    pub style: [Judgement; 4],
    pub effort: Judgement,
}

impl Inspection {
    /// In the order of the files' lines.
    pub fn findings(&self) -> Vec<Finding> {
        let of_style =
            self.style.iter().chain([&self.effort]).flat_map(|judgement| &judgement.findings);
        let mut findings: Vec<Finding> =
            self.interface.iter().take(20).chain(of_style).cloned().collect();
        findings.sort();
        findings
    }
}

/// `repaired` is `original` without any package line or wrapping `mod`.
pub fn inspect(
    compiler: &Compiler,
    cell: &Cell,
    original: &Sources,
    repaired: &Sources,
) -> Result<Inspection> {
    let reading = reading::in_a_child(compiler, cell, repaired)?.unwrap_or_default();
    let parses = ByFile::from_fn(|file| {
        let pair = repaired[file].as_ref().zip(reading.parsable[file].as_ref());
        pair.is_some_and(|(text, parsable)| {
            text == parsable || crate::source::without_headers(text) == *parsable
        })
    });

    let mut comparisons = Vec::new();
    for (file, parsable) in reading.parsable.present() {
        // A wrapped file is rightly indented as it was written, and not as it was repaired.
        let mut texts = vec![original[file].as_deref().unwrap_or_default(), parsable];
        texts.dedup();
        for (index, text) in texts.into_iter().enumerate() {
            if let Some(tidied) = formatting::tidy(compiler, cell, text)? {
                comparisons.push(Comparison { file, text, tidied, is_as_written: index == 0 });
                break;
            }
        }
    }

    let is_readable = reading.parsable.present().count() > 0;
    let mut style = [
        comments::judge(repaired),
        reading.names,
        formatting::judge(&comparisons),
        reading.conventions,
    ];
    if let Some((file, _)) = repaired.present().next().filter(|_| !is_readable) {
        for (judgement, rule) in
            style[1..].iter_mut().zip([Rule::Names, Rule::Formatting, Rule::Conventions])
        {
            let message =
                "This cannot be read as Rust, so it cannot be judged: make it compile first.";
            *judgement = Judgement::new(usize::MAX, vec![Finding::new(rule, file, 1, message)]);
        }
    }
    Ok(Inspection { parses, interface: reading.interface, style, effort: style::effort(repaired) })
}
