//! Indentation and white space: how far the text is from what rustfmt makes of it.

use std::cmp::Ordering;
use std::collections::HashSet;

use anyhow::Result;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::assignment::Interface;
use crate::common::sources::Sources;
use crate::common::text;
use crate::evidence::{Finding, Judgement, Rule, STEPS};
use crate::rust::inspect::programs::Programs;

/// Whatever the course sets, the order of imports and derives is the student's to choose.
const TURNED_OFF: [&str; 3] = ["reorder_imports", "reorder_modules", "merge_derives"];

/// A few long lines or stray spaces cost nothing.
const FREE_FAULTS: usize = 3;

/// A shorter submission is judged as if it had this many lines, so that one fault is never a lot.
const FEWEST_LINES: usize = 30;

/// Code that rustfmt spreads over this many more lines was crammed, and is one more fault.
const CRAMMED_LINES: usize = 8;

/// Advice quotes at most so many characters of a line.
const MOST_SHOWN: usize = 90;

/// Comparing takes time that grows with the square of this.
const MOST_LINES: usize = 3000;

/// The course's settings, as `cargo fmt` applies them to the handout.
fn settings(interface: &Interface) -> String {
    // `cargo fmt` refuses a file that is not TOML, which leaves a student only the defaults.
    let mut settings: toml::Table = interface.rustfmt_settings.parse().unwrap_or_default();
    settings.insert("edition".into(), interface.edition.as_str().into());
    settings.insert("newline_style".into(), "Unix".into());
    settings.extend(TURNED_OFF.map(|name| (name.to_string(), false.into())));
    settings.to_string()
}

/// What rustfmt makes of `text`. `None` if it cannot cope with it.
pub fn rustfmt(
    programs: &dyn Programs,
    interface: &Interface,
    text: &str,
) -> Result<Option<String>> {
    let settings = settings(interface);
    // A `#[rustfmt::skip]` would be the student's setting, so it is made unrecognisable.
    let tidied = programs.rustfmt(&settings, &text.replace("rustfmt", "rustfmT"))?;
    let Some(tidied) = tidied.filter(|tidied| !tidied.is_empty() || is_blank(text)) else {
        programs.check_room()?;
        return Ok(None);
    };
    Ok(Some(tidied.replace("rustfmT", "rustfmt")))
}

/// One file, before and after rustfmt.
pub struct Formatted<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub tidied: String,
    /// False if parts were blanked out to make it parse, which leaves gaps that are ours.
    pub is_as_written: bool,
}

/// One place that rustfmt would change.
struct Fault {
    line: usize,
    /// How many faults it counts as.
    weight: usize,
    advice: String,
}

/// The whole mark is lost when half of the student's own lines are out of place.
pub fn judge(starter: &Sources, files: &[Formatted]) -> Judgement {
    let (mut weight, mut own_lines, mut findings) = (0, 0, Vec::new());
    for file in files {
        let given: HashSet<&str> = starter.get(file.path).unwrap_or_default().lines().collect();
        own_lines +=
            file.text.lines().filter(|line| !is_blank(line) && !given.contains(line)).count();
        for fault in faults(file, &given) {
            weight += fault.weight;
            let message = fault.advice + " Running `cargo fmt` does this for you.";
            findings.push(Finding::new(Rule::Formatting, file.path, fault.line, message));
        }
    }
    let counted = weight.saturating_sub(FREE_FAULTS);
    Judgement::new((2 * STEPS as usize * counted).div_ceil(own_lines.max(FEWEST_LINES)), findings)
}

/// `given` holds the starter's lines. How they are spaced and broken is not the student's doing.
fn faults(file: &Formatted, given: &HashSet<&str>) -> Vec<Fault> {
    let (numbers, written): (Vec<usize>, Vec<&str>) =
        (1..).zip(file.text.lines().take(MOST_LINES)).filter(|(_, line)| !is_blank(line)).unzip();
    let tidied: Vec<&str> =
        file.tidied.lines().take(2 * MOST_LINES).filter(|line| !is_blank(line)).collect();
    let squeezed = |lines: &[&str]| {
        lines.iter().map(|line| line.split_whitespace().collect()).collect::<Vec<String>>()
    };

    let mut faults = Vec::new();
    for change in capture_diff_slices(Algorithm::Myers, &squeezed(&written), &squeezed(&tidied)) {
        let (tag, old, new) = change.as_tag_tuple();
        let (numbers, was, should_be) = (&numbers[old.clone()], &written[old], &tidied[new]);
        if tag == DiffTag::Equal {
            faults.extend(spacing_faults(numbers, was, should_be, given));
        } else if let Some(&line) = numbers.first() {
            let is_given = was.iter().all(|line| given.contains(line))
                && was.iter().any(|line| line.contains(char::is_alphanumeric));
            faults.extend(line_break_fault(line, was, should_be).filter(|_| !is_given));
        }
    }
    for gap in numbers.windows(2).filter(|pair| file.is_as_written && pair[1] - pair[0] > 3) {
        let advice = "Remove all but one of these blank lines.".to_string();
        faults.push(Fault { line: gap[0] + 2, weight: 1, advice });
    }
    faults
}

/// For lines that differ only in white space. Several in a row get one piece of advice.
fn spacing_faults(
    numbers: &[usize],
    was: &[&str],
    should_be: &[&str],
    given: &HashSet<&str>,
) -> Vec<Fault> {
    let mut faults: Vec<Fault> = Vec::new();
    let mut follows_a_fault = false;
    for ((&line, &was), &better) in numbers.iter().zip(was).zip(should_be) {
        let is_right = was == better || (given.contains(was) && indent(was) == indent(better));
        let continues = std::mem::replace(&mut follows_a_fault, !is_right);
        let advice = match faults.last_mut() {
            _ if is_right => continue,
            Some(fault) if continues => {
                fault.weight += 1;
                continue;
            }
            _ if indent(was) != indent(better) => indentation_advice(indent(was), indent(better)),
            _ if was.trim_end() == better => {
                "Remove the white space at the end of this line.".to_string()
            }
            _ => {
                format!("Space this line as `{}`.", from_near_the_change(was.trim(), better.trim()))
            }
        };
        faults.push(Fault { line, weight: 1, advice });
    }
    faults
}

fn indentation_advice(was: &str, better: &str) -> String {
    let spaces = text::count(better.len(), "space");
    if better.is_empty() {
        "Start this line at the left edge, with no space or tab before it.".to_string()
    } else if better.contains('\t') {
        "Line this up with the lines around it.".to_string()
    } else if was.contains(|space| space != ' ') {
        format!("Start this line with {spaces}, and no tabs.")
    } else if was.is_empty() {
        format!("Start this line with {spaces}.")
    } else {
        format!("Start this line with {spaces}, not {}.", was.len())
    }
}

/// `better`, cut so that the first place where it differs from `was` is in sight.
fn from_near_the_change(was: &str, better: &str) -> String {
    let same = was.chars().zip(better.chars()).take_while(|(one, other)| one == other).count();
    if same < MOST_SHOWN * 3 / 4 {
        return text::shorten(better, MOST_SHOWN);
    }
    let rest: String = better.chars().skip(same - MOST_SHOWN / 3).collect();
    format!("...{}", text::shorten(&rest, MOST_SHOWN))
}

/// Where lines break is one decision, however many lines it touches, unless they are crammed.
fn line_break_fault(line: usize, was: &[&str], should_be: &[&str]) -> Option<Fault> {
    let better = should_be.first()?;
    let crammed = should_be.len().saturating_sub(was.len()) / CRAMMED_LINES;
    let stray_braces = was.iter().filter(|line| ["{", "else"].contains(&line.trim())).count();
    let is_indented_well = was.iter().all(|line| indent(line).starts_with(indent(better)));
    let weight = if is_indented_well { (1 + stray_braces).max(crammed) } else { was.len() };
    let start = from_near_the_change(was.first()?.trim(), better.trim());
    let advice = match should_be.len().cmp(&was.len()) {
        Ordering::Greater => format!("Break this into more lines, so that the first is `{start}`."),
        Ordering::Less => format!("Join this into fewer lines, so that the first is `{start}`."),
        Ordering::Equal => format!("Write this line as `{start}`."),
    };
    Some(Fault { line, weight, advice })
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}
