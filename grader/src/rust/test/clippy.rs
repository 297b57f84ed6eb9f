//! The verdict of a test that asks for clippy.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::common::{fences, text};
use crate::evidence::{Detail, Failure, Finding, Rule};
use crate::rust::build::{Build, remarks};

/// So many messages are quoted whole, and so many are shown at their lines.
const MOST_QUOTED: usize = 5;
const MOST_FINDINGS: usize = 50;

/// `None` if clippy has nothing to say of the student's own code.
pub fn failure(build: &Build) -> Result<Option<Failure>> {
    let plain = |reason: String| Ok(Some(Failure { reason, ..Failure::default() }));
    if let Some(label) = remarks::left_out(&build.assignment().interface, &build.salvage.original) {
        return plain(format!("This test needs all of your code, and `{label}` is missing."));
    }
    let found = match build.remarks()? {
        Ok(found) if found.is_empty() => return Ok(None),
        Ok(found) => found,
        Err(said) => {
            let said = fences::block(&text::shorten(said.trim(), 1500));
            return plain(format!("Clippy cannot check code that does not compile.{said}"));
        }
    };
    let quoted = found.iter().take(MOST_QUOTED).map(|own| text::shorten(&own.rendered, 1500));
    let reason = format!(
        "Clippy has {} about your code. `cargo check-work` shows {}.{}",
        text::count(found.len(), "message"),
        if found.len() == 1 { "it" } else { "them all" },
        fences::block(&quoted.collect::<Vec<_>>().join("\n\n"))
    );
    let findings = found.iter().take(MOST_FINDINGS).map(|own| {
        Finding::new(Rule::Clippy, &own.path, own.line, format!("{} (`{}`)", own.message, own.lint))
    });
    let lints: BTreeSet<&str> = found.iter().map(|own| &*own.lint).collect();
    let got = text::shorten(&text::list(&Vec::from_iter(lints)), 600);
    let (call, expected) = ("clippy".to_string(), "no message".to_string());
    let detail = Some(Detail { call, expected, got, differences: Vec::new() });
    Ok(Some(Failure { reason, detail, findings: findings.collect(), ..Failure::default() }))
}
