//! `grader grade`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::batch::Batch;
use crate::cli::{Files, Grade};
use crate::course::{Course, Submissions};
use crate::intake::{self, Class, Rules};
use crate::mark::Concern;
use crate::publish::{self, summary};
use crate::records::{Gradebook, Records};
use crate::results::Results;
use crate::sandbox::{self, Sandbox};
use crate::similarity::{self, Entrant, Pair};
use crate::store::Store;
use crate::{files, interrupt, terminal, text};

pub fn run(arguments: Grade) -> Result<()> {
    let Grade { path, out, course, running, files } = arguments;
    ensure!(path.exists(), "there is no file or folder {}", path.display());
    ensure!(
        path.canonicalize().ok() != out.canonicalize().ok(),
        "{} holds the submissions, which are never changed. Give another folder for --out.",
        out.display()
    );
    interrupt::listen();
    let sandbox = if running.no_sandbox { Sandbox::off() } else { Sandbox::strongest()? };
    let store = Store::open(&out)?;
    let mut course = super::find_or_make_course(course.as_deref(), &out)?;
    prefer_flags(&mut course.submissions, files);
    protect(&sandbox, &course, &path, &out)?;

    let list = super::load_list(&course)?;
    let records = Records::load(&course)?;
    let cores = std::thread::available_parallelism().map_or(1, usize::from).min(128);
    let batch = Batch::new(&course, &list, sandbox, running.jobs.map_or(cores, usize::from))?;

    let settings = &course.submissions;
    let rules = Rules {
        limits: &course.limits,
        list_name: &list.name,
        also_allowed: &settings.also_allowed,
    };
    let named = [
        &settings.roster,
        &settings.times,
        &settings.gradebook,
        &settings.overrides,
        &course.word_list,
    ];
    let own =
        named.into_iter().flatten().chain(&settings.earlier_terms).chain([&out, &course.path]);
    let mut class = intake::read(&path, &own.map(AsRef::as_ref).collect::<Vec<_>>(), &rules)?;
    let standing = records.apply(&course, &mut class.students)?;

    let mut results = Results::of(&batch, &store, &class, standing)?;
    results.similar = similar_pairs(&results, &settings.earlier_terms, &rules)?;
    let import = records
        .gradebook
        .as_ref()
        .map(|gradebook| fill(gradebook, &class, &mut results, &out))
        .transpose()?;
    if import.is_none() {
        // One from an earlier run could be uploaded by mistake, with marks that no longer hold.
        let platforms = ["canvas", "moodle", "brightspace", "blackboard"];
        files::remove_where(&out, |name| {
            platforms.iter().any(|platform| name.starts_with(&format!("{platform}-import.")))
        });
    }
    publish::write_all(&mut results, &out)?;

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

/// Where only file modes guard them, our own files are closed. The submissions are not ours to change.
fn protect(sandbox: &Sandbox, course: &Course, class: &Path, out: &Path) -> Result<()> {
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
    if is_exposed(class) {
        let advice = "so one submission could read another. Close it with `chmod go-rwx`.";
        terminal::warn(&format!("{} is open to every user, {advice}", class.display()));
    }
    [&course.path, class, out].iter().try_for_each(|path| sandbox.check_not_among_libraries(path))
}

fn similar_pairs(results: &Results, earlier_terms: &[PathBuf], rules: &Rules) -> Result<Vec<Pair>> {
    let mut entrants = Vec::new();
    for marked in &results.submissions {
        let wrong_answers = marked.tests.iter().filter_map(|test| test.signature.clone()).collect();
        entrants.push(Entrant {
            id: marked.id.clone(),
            sources: &marked.sources,
            wrong_answers,
            is_earlier: false,
        });
    }
    let terms = earlier_terms
        .iter()
        .map(|path| intake::read(path, &[], rules))
        .collect::<Result<Vec<_>>>()?;
    for (path, term) in earlier_terms.iter().zip(&terms) {
        let name = path.file_stem().unwrap_or(path.as_os_str()).display();
        for (student, attempt) in
            term.students.iter().filter_map(|student| Some((student, student.attempts.last()?)))
        {
            entrants.push(Entrant {
                id: format!("{name}/{}", student.id),
                sources: &attempt.sources,
                wrong_answers: Vec::new(),
                is_earlier: true,
            });
        }
    }
    Ok(similarity::compare(&entrants))
}

/// Writes the import file, and returns a line about it.
fn fill(gradebook: &Gradebook, class: &Class, results: &mut Results, out: &Path) -> Result<String> {
    let totals: Vec<_> = results.submissions.iter().map(|marked| marked.total).collect();
    let filled = gradebook.fill(&class.students, &totals);
    for marked in &mut results.submissions {
        if let Some((_, why)) = filled.left_out.iter().find(|(id, _)| *id == marked.id) {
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
    Ok(format!("Upload {}: it has the marks under \"{}\".", path.display(), gradebook.heading()))
}
