//! A course file, its overrides and an output folder belong to one assignment, and to each other.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::options::Options;
use crate::common::{files, terminal};
use crate::course::{AssignmentIdentity, Course, OVERRIDES};
use crate::overrides::{Document, Overrides};
use crate::pipeline::Marking;
use crate::platforms::records::Records;
use crate::set_up::{Claim, refusal};
use crate::store::{Folder, Inputs, Location, OverridesFile};

/// Fails if the output folder or the course file is another assignment's. Returns this one.
pub fn check(options: &Options, marking: &Marking, inputs: &Inputs) -> Result<AssignmentIdentity> {
    let Marking { course, brief, .. } = marking;
    let identity = brief.identity(course);
    match &inputs.assignment {
        _ if options.same_assignment => {}
        None => brief.check_course(course)?,
        Some(last) if identity.is_still(last) => {
            // What the folder was marked with goes together, whatever the course file names.
            brief.claim_on(course).check()?;
            if !last.fingerprint.is_empty() && identity.fingerprint != last.fingerprint {
                terminal::note(
                    "The assignment has changed since the last run, so everyone is run again.",
                );
            }
        }
        Some(last) => bail!(refusal(&options.out, &last.describe(), &identity)),
    }
    Ok(identity)
}

/// Fails if the overrides are another assignment's. Returns what to note once this run has marked.
pub fn claims(
    options: &Options,
    marking: &Marking,
    identity: &AssignmentIdentity,
    file: &OverridesFile,
    overrides: &Overrides,
) -> Result<Vec<Claim>> {
    if file.is_copy {
        return Ok(Vec::new());
    }
    let claim = Claim::on_overrides(&file.path, overrides, identity);
    if !options.same_assignment {
        claim.check()?;
    }
    Ok(vec![marking.brief.claim_on(&marking.course), claim])
}

/// Fails if the marks would go to another assignment's column. One that was named is right, and so
/// is the one that this folder last filled.
pub fn check_column(course: &Course, records: &Records, inputs: &Inputs) -> Result<()> {
    match &records.gradebook {
        Some(gradebook)
            if course.submissions.gradebook_column.is_none()
                && inputs.gradebook.as_ref().map(|last| last.heading())
                    != Some(gradebook.heading()) =>
        {
            gradebook.check_column(&course.title)
        }
        _ => Ok(()),
    }
}

/// Decisions that lie in the output folder are never passed over. A copy says whose it uses.
pub fn check_other_decisions(folder: &Folder, course: &Course, used: &OverridesFile) -> Result<()> {
    let out = &folder.path;
    let other = match used.is_copy {
        true => Location::of(course, out).overrides_file(out).path,
        false => out.join(OVERRIDES),
    };
    if files::in_full(&other) == used.path {
        return Ok(());
    }
    let (shown, merge) =
        (other.display(), format!("grader merge {} {}", out.display(), other.display()));
    let has_more = || {
        other.exists() && has_more_than(&other, &used.path, folder, &course.title).unwrap_or(true)
    };
    if used.is_copy {
        let (out, own) = (out.display(), used.path.display());
        terminal::note(&format!("{out} is a copy, and keeps its own decisions in {own}."));
        if used.path.exists() && has_more() {
            terminal::note(&format!("To give it the newer ones of {shown}: {merge}"));
        }
    } else {
        ensure!(
            !has_more(),
            "{shown} has decisions that {} lacks. Take them in first: {merge}",
            used.path.display()
        );
    }
    Ok(())
}

fn has_more_than(other: &Path, used: &Path, folder: &Folder, title: &str) -> Result<bool> {
    let mut document = Document::open(used, title)?;
    document.merge(Document::open(other, title)?, &folder.known_ids()?)?;
    Ok(document.is_changed())
}
