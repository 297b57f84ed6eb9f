//! Indentation and white space: how far the text is from what rustfmt makes of it.

use std::collections::HashSet;
use std::io::{Read, Seek};

use anyhow::{Context, Result};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::{Judgement, STEPS};
use crate::assignment::handout::STARTER;
use crate::assignment::interface::File;
use crate::build::Compiler;
use crate::inspect::{Finding, Rule};
use crate::sandbox::{Cell, Ending};
use crate::text;

const SETTINGS: &str = "edition = \"2024\"\nnewline_style = \"Unix\"\nreorder_imports = false\nreorder_modules = false\nmerge_derives = false\n";

/// A few long lines or stray spaces cost nothing.
const FREE_FAULTS: usize = 3;

/// Comparing takes time that grows with the square of this.
const MOST_LINES: usize = 3000;

/// What rustfmt makes of `text`, with our settings. `None` if it cannot cope with it.
pub fn tidy(compiler: &Compiler, cell: &Cell, text: &str) -> Result<Option<String>> {
    let folder = cell.scratch()?;
    let settings = folder.path().join("rustfmt.toml");
    crate::files::write(&settings, SETTINGS)?;
    cell.admit(&settings)?;
    let mut output = cell.nameless_file(b"")?;
    let mut job = compiler.job(cell, &compiler.toolchain.rustfmt, folder.path());
    job.arguments.push("--config-path=rustfmt.toml".into());
    // A `#[rustfmt::skip]` would be the student's setting, so it is made unrecognisable.
    job.stdin = Some(cell.nameless_file(text.replace("rustfmt", "rustfmT").as_bytes())?);
    job.stdout = Some(output.try_clone()?);
    let finished = compiler.sandbox.run(job, |_| None)?;
    let mut tidied = String::new();
    output
        .rewind()
        .and_then(|()| output.read_to_string(&mut tidied))
        .context("cannot read rustfmt's output")?;
    // It also ends with 1 where it has done its work but could not mend some line.
    if tidied.is_empty() || !matches!(finished.ending, Ending::Exited(0 | 1)) {
        cell.workspace().check_room()?;
        return Ok(None);
    }
    Ok(Some(tidied.replace("rustfmT", "rustfmt")))
}

pub struct Comparison<'a> {
    pub file: File,
    pub text: &'a str,
    pub tidied: String,
    /// False if parts were blanked out to make it parse, which leaves gaps that are ours.
    pub is_as_written: bool,
}

pub fn judge(files: &[Comparison]) -> Judgement {
    let (mut faults, mut own_lines, mut findings) = (0, 0, Vec::new());
    for comparison in files {
        let given: HashSet<&str> = STARTER[comparison.file].lines().collect();
        own_lines += comparison
            .text
            .lines()
            .filter(|line| !line.trim().is_empty() && !given.contains(line))
            .count();
        for (weight, finding) in differences(comparison) {
            faults += weight;
            findings.push(finding);
        }
    }
    // All is lost when half of the student's own lines are out of place.
    let lost =
        (2 * STEPS as usize * faults.saturating_sub(FREE_FAULTS)).div_ceil(own_lines.max(30));
    Judgement::new(lost, findings)
}

fn differences(comparison: &Comparison) -> Vec<(usize, Finding)> {
    let is_blank = |line: &str| line.trim().is_empty();
    let all: Vec<&str> = comparison.text.lines().take(MOST_LINES).collect();
    let (numbers, old): (Vec<usize>, Vec<&str>) =
        (1..).zip(all.iter().copied()).filter(|(_, line)| !is_blank(line)).unzip();
    let new: Vec<&str> =
        comparison.tidied.lines().take(2 * MOST_LINES).filter(|line| !is_blank(line)).collect();
    let finding = |line, message: String| {
        Finding::new(Rule::Formatting, comparison.file, line, message + " `cargo fmt` mends this.")
    };
    let indent = |line: &str| line[..line.len() - line.trim_start().len()].to_string();
    let squeezed = |lines: &[&str]| {
        lines.iter().map(|line| line.split_whitespace().collect()).collect::<Vec<String>>()
    };

    let mut found: Vec<(usize, Finding)> = Vec::new();
    for change in capture_diff_slices(Algorithm::Myers, &squeezed(&old), &squeezed(&new)) {
        let (tag, was, should_be) = change.as_tag_tuple();
        let (lines, was, should_be) = (&numbers[was.clone()], &old[was], &new[should_be]);
        if tag == DiffTag::Equal {
            let mut follows_a_fault = false;
            for ((&line, &was), &better) in lines.iter().zip(was).zip(should_be) {
                let continues = std::mem::replace(&mut follows_a_fault, was != better);
                let advice = match found.last_mut() {
                    _ if was == better => continue,
                    Some((weight, _)) if continues => {
                        *weight += 1;
                        continue;
                    }
                    _ if indent(was) != indent(better) => format!(
                        "Indent this line by {}.",
                        text::count(indent(better).len(), "space")
                    ),
                    _ if was.trim_end() == better => {
                        "Remove the white space at the end of this line.".to_string()
                    }
                    _ => format!("Space this line as `{}`.", text::shorten(better.trim(), 90)),
                };
                found.push((1, finding(line, advice)));
            }
        } else if let (Some(&line), Some(better)) = (lines.first(), should_be.first()) {
            // Where lines break is one decision, however many lines it touches, unless they are crammed.
            let crammed = should_be.len().saturating_sub(was.len()) / 8;
            let stray_braces =
                was.iter().filter(|line| ["{", "else"].contains(&line.trim())).count();
            let is_indented_well = was.iter().all(|line| indent(line).starts_with(&indent(better)));
            let weight = if is_indented_well { (1 + stray_braces).max(crammed) } else { was.len() };
            let start = text::shorten(better.trim(), 70);
            found.push((
                weight,
                finding(line, format!("Lay this out as rustfmt does, with `{start}` as one line.")),
            ));
        }
    }
    for gap in numbers.windows(2).filter(|pair| comparison.is_as_written && pair[1] - pair[0] > 3) {
        found.push((1, finding(gap[0] + 2, "One blank line is enough.".to_string())));
    }
    found
}
