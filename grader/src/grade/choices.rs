//! Finds the course and the other files of a run: those that were asked for, or else the last run's.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::flags;
use super::options::{Choices, Files, Flag};
use crate::common::{digest, files, terminal};
use crate::course::{self, Course, CourseFile, Submissions};
use crate::pipeline::Marking;
use crate::pipeline::Venue;
use crate::set_up;
use crate::store::{CourseIdentity, Inputs};

/// Loads the course and its assignment, with the flags of this run and of the last.
pub(super) fn load(
    path: Option<&Path>,
    out: &Path,
    mut choices: Choices,
    venue: &Venue,
    inputs: &mut Inputs,
) -> Result<Marking> {
    let course = find_course(&choices, out, inputs)?;
    let Choices { assignment, files, forget, .. } = &mut choices;
    // A copy has an overrides file of its own.
    forget.extend(inputs.copied_from(out).map(|_| Flag::Overrides));
    flags::fill_in(&mut inputs.flags, assignment, files, &course, forget)?;
    let named =
        [&files.roster, &files.times, &files.gradebook, &files.overrides].into_iter().flatten();
    let beside: Vec<&Path> =
        named.chain(&files.earlier).map(AsRef::as_ref).chain(path).chain([out]).collect();
    let mut marking = Marking::load(course, assignment.as_deref(), venue, &beside)?;
    prefer_flags(&mut marking.course.submissions, files.clone());
    let given: Vec<&Path> = path.into_iter().chain([&*marking.brief.folder]).collect();
    let own = [&*marking.course.path, out];
    if let Venue::Here(sandbox) = venue {
        own.iter().chain(&given).try_for_each(|path| sandbox.check_out_of_reach(path))?;
    }

    let identity = identity_of(&marking.course);
    if let Some(change) = inputs.course.as_ref().and_then(|last| change(last, &identity)) {
        terminal::warn(&change);
    }
    inputs.course = Some(identity);
    Ok(marking)
}

/// The file that was asked for, the one in the current folder, the last run's, or a new one.
fn find_course(choices: &Choices, folder: &Path, inputs: &Inputs) -> Result<CourseFile> {
    if let Some(course) = CourseFile::find(choices.course.as_deref())? {
        return Ok(course);
    }
    let out = folder.display();
    if let Some(CourseIdentity { path, .. }) = &inputs.course {
        let shown = path.display();
        ensure!(
            path.exists(),
            "{out} was marked with {shown}, which is gone. Name a course file with --course."
        );
        terminal::note(&format!("As in the last run: --course {shown}"));
        return CourseFile::load(path);
    }
    // A new course file would have no due date, and another secret.
    ensure!(
        inputs.received.people().is_empty() || folder.join(course::FILE_NAME).exists(),
        "{out} has marks, but does not say which course file they are from. Name it with --course."
    );
    set_up::find_or_make_course(None, folder, choices.assignment.as_deref())
}

fn prefer_flags(settings: &mut Submissions, flags: Files) {
    settings.roster = flags.roster.or(settings.roster.take());
    settings.times = flags.times.or(settings.times.take());
    settings.gradebook = flags.gradebook.or(settings.gradebook.take());
    settings.gradebook_column = flags.column.or(settings.gradebook_column.take());
    settings.overrides = flags.overrides.or(settings.overrides.take());
    settings.earlier_terms.extend(flags.earlier);
}

fn identity_of(course: &Course) -> CourseIdentity {
    CourseIdentity {
        path: files::in_full(&course.path),
        secret_hash: digest::name(&[b"which secret", course.secret.as_bytes()]),
        text_hash: digest::name(&[&fs::read(&course.path).unwrap_or_default()]),
    }
}

/// What to tell the instructor, if the last run had another course.
fn change(last: &CourseIdentity, now: &CourseIdentity) -> Option<String> {
    let (path, last_path) = (now.path.display(), last.path.display());
    let change = if now.path != last.path {
        format!("The course file is now {path}. The last run's was {last_path}.")
    } else if now.text_hash != last.text_hash {
        format!("The course file, {path}, has changed since the last run.")
    } else {
        return None;
    };
    let secret = match now.secret_hash == last.secret_hash {
        true => "",
        false => " The secret has changed, so the hidden tests have too.",
    };
    Some(format!("{change}{secret} Everyone's marks follow it."))
}
