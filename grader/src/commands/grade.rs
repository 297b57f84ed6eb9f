//! `grader grade`.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};

use super::cli::{Files, Grade};
use super::pipeline::{self, Run};
use super::set_up::{self, SetUp};
use super::similar;
use super::store::Store;
use crate::common::{files, interrupt, terminal, text};
use crate::course::{Course, Submissions};
use crate::marking::Concern;
use crate::platforms::intake::{self, Class};
use crate::platforms::records::{Gradebook, History, Records};
use crate::reports::{self, Results, summary};
use crate::sandbox::{self, Sandbox};

pub fn run(arguments: Grade) -> Result<()> {
    let Grade { path, out, course, assignment, running, files } = arguments;
    ensure!(path.exists(), "there is no file or folder {}", path.display());
    ensure!(
        path.canonicalize().ok() != out.canonicalize().ok(),
        "{} holds the submissions, which are never changed. Give another folder for --out.",
        out.display()
    );
    interrupt::listen();
    let sandbox = running.sandbox()?;
    let store = Store::open(&out)?;
    let course = set_up::find_or_make_course(course.as_deref(), &out, &assignment)?;
    let named =
        [&files.roster, &files.times, &files.gradebook, &files.overrides].into_iter().flatten();
    let beside: Vec<&Path> =
        named.chain(&files.earlier).chain([&path, &out]).map(AsRef::as_ref).collect();
    let mut set_up = SetUp::load(course, &assignment, sandbox, &beside)?;
    prefer_flags(&mut set_up.course.submissions, files);
    let course = &set_up.course;
    protect(&sandbox, course, [&path, &set_up.assignment.folder], &out)?;

    let records = Records::load(course)?;
    let own = course.submissions.paths().chain(&set_up.word_list).chain([
        &out,
        &course.path,
        &set_up.assignment.folder,
    ]);
    let own: Vec<&Path> = own.map(AsRef::as_ref).collect();
    let mut class = set_up.with_expected_files(|expected| intake::read(&path, &own, expected))?;
    let class_records = records.apply(course, &mut class.students)?;

    let mut history = History::load(&out)?;
    let run = Run { jobs: running.jobs(), store: Some(&store), ..Run::of(&set_up) };
    let (mut results, _) = pipeline::mark(&run, &class, &class_records, &mut history)?;
    history
        .save(&out, results.submissions.iter().map(|marked| (&marked.id, &marked.fingerprint)))?;
    similar::flag_copies(&set_up, &mut results);
    results.similar = similar::pairs(&set_up, &results)?;

    let fill = |gradebook| fill(gradebook, &class, &mut results, &out);
    let import = records.gradebook.as_ref().map(fill).transpose()?;
    if import.is_none() {
        // One from an earlier run could be uploaded by mistake, with marks that no longer hold.
        let platforms = ["canvas", "moodle", "brightspace", "blackboard"];
        files::remove_where(&out, |name| {
            platforms.iter().any(|platform| name.starts_with(&format!("{platform}-import.")))
        });
    }
    reports::write_all(&mut results, &out)?;

    terminal::print(&summary::table(&results));
    summary::remarks(&results).iter().for_each(|line| terminal::print(line));
    let written =
        format!("In {}: report.html, feedback/, grades.csv, results.json.", out.display());
    terminal::print(&format!("\n{}", text::printable(&written)));
    import.iter().for_each(|line| terminal::print(&text::printable(line)));

    let unmarked = results.submissions.iter().filter(|marked| marked.total.is_none()).count();
    ensure!(
        unmarked == 0,
        "{} could not be marked. Mend the cause, and run the same command again.",
        text::count(unmarked, "submission")
    );
    Ok(())
}

fn prefer_flags(settings: &mut Submissions, flags: Files) {
    settings.roster = flags.roster.or(settings.roster.take());
    settings.times = flags.times.or(settings.times.take());
    settings.gradebook = flags.gradebook.or(settings.gradebook.take());
    settings.gradebook_column = flags.column.or(settings.gradebook_column.take());
    settings.overrides = flags.overrides.or(settings.overrides.take());
    settings.earlier_terms.extend(flags.earlier);
}

/// Where only file modes guard them, our own files are closed. The submissions and the
/// assignment are `given`, and not ours to change.
fn protect(sandbox: &Sandbox, course: &Course, given: [&Path; 2], out: &Path) -> Result<()> {
    let is_exposed = |path: &Path| {
        sandbox.relies_on_file_modes()
            && path.canonicalize().is_ok_and(|real| sandbox::is_open_to_all(&real))
    };
    for (path, mode) in [(course.path.as_path(), 0o600), (out, 0o700)] {
        if is_exposed(path) {
            files::set_mode(path, mode)?;
            terminal::note(&format!(
                "{} is now closed to other users, so that no submission can read it.",
                path.display()
            ));
        }
    }
    for path in given.iter().filter(|path| is_exposed(path)) {
        let advice = "so a submission could read it. Close it with `chmod go-rwx`.";
        terminal::warn(&format!("{} is open to every user, {advice}", path.display()));
    }
    [&course.path, out]
        .iter()
        .chain(&given)
        .try_for_each(|path| sandbox.check_not_among_libraries(path))
}

/// Writes the import file, and returns a line about it.
fn fill(gradebook: &Gradebook, class: &Class, results: &mut Results, out: &Path) -> Result<String> {
    let totals: Vec<_> = results.submissions.iter().map(|marked| marked.total).collect();
    let filled = gradebook.fill(&class.students, &totals);
    let left_out: HashMap<_, _> = filled.left_out.into_iter().rev().collect();
    for marked in &mut results.submissions {
        if let Some(why) = left_out.get(&marked.id) {
            marked.flag(Concern::Identity, why);
        }
    }
    if let Some(maximum) = gradebook.maximum().filter(|&maximum| maximum != results.max) {
        let notice = format!(
            "The gradebook's column is out of {}, but these marks are out of {}.",
            maximum.normalize(),
            results.max
        );
        results.notices.push(notice);
    }
    let path = out.join(&filled.file_name);
    files::replace(&path, filled.bytes)?;
    let rows = format!("{} of {} filled", filled.filled, text::count(filled.listed, "row"));
    if filled.filled == 0 {
        let advice =
            "Is the gradebook this class's? A roster with a Submission column settles who is who.";
        results.notices.insert(0, format!("No row of the gradebook got a mark. {advice}"));
        return Ok(format!("Do not upload {}: {rows}.", path.display()));
    }
    Ok(format!("Upload {}: {rows}, under \"{}\".", path.display(), gradebook.heading()))
}
