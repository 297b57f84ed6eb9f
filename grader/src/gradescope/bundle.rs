//! `grader gradescope`: the zip that an instructor uploads.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::own_files;
use crate::assignment::dependencies::Allowed;
use crate::assignment::{Assignment, Files, is_within};
use crate::common::sources::join;
use crate::common::{files, interrupt, rustup, terminal, text};
use crate::course;
use crate::overrides::Overrides;
use crate::platforms::records::Records;
use crate::rust::NETWORK_REMEDY;
use crate::set_up::{self, SetUp, built_in};

const SCRIPTS: [(&str, &str); 2] = [
    ("setup.sh", include_str!("../../assets/gradescope/setup.sh")),
    ("run_autograder", include_str!("../../assets/gradescope/run_autograder")),
];

/// Writes the zip. `chosen` is an assignment in place of the course's.
pub fn bundle(path: &Path, course: Option<&Path>, chosen: Option<&Path>) -> Result<()> {
    interrupt::listen();
    let course = set_up::find_or_make_course(course, files::folder_of(path), chosen)?;
    let set_up = SetUp::for_the_instructor(course, chosen, &[path])?;
    set_up.brief.check_course(&set_up.course)?;
    write_bundle(path, &set_up)
}

fn write_bundle(path: &Path, set_up: &SetUp) -> Result<()> {
    let SetUp { course, assignment, .. } = set_up;
    // A mistake in the roster or the overrides is better found now than by a student.
    Records::load(course)?;
    Overrides::of(course)?.check_tests(&course.marks)?;

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, bytes: &[u8], mode: u32| -> Result<()> {
        if name.ends_with('/') {
            return Ok(zip.add_directory(name, SimpleFileOptions::default())?);
        }
        zip.start_file(
            name,
            SimpleFileOptions::default().unix_permissions(mode).compression_level(Some(2)),
        )?;
        Ok(zip.write_all(bytes)?)
    };
    for (name, text) in SCRIPTS {
        add(name, script(text, set_up).as_bytes(), 0o755)?;
    }
    for (name, bytes) in course_files(set_up)? {
        add(&name, &bytes, 0o600)?;
    }
    let in_use = set_up.brief.is_built_in.then_some(built_in::USUAL.0);
    if cfg!(target_os = "linux") {
        add("grader", &own_files::program(in_use)?, 0o700)?;
    }
    for (name, bytes) in own_files::package(in_use)? {
        add(&format!("package/{name}"), &bytes, 0o600)?;
    }

    files::replace(path, zip.finish()?.into_inner())?;
    let by_hand = course.marks.for_criteria();
    let lines = [
        format!(
            "Wrote {}. It holds the secret and the solution: upload it, and give it to nobody.",
            path.display()
        ),
        format!(
            "On Gradescope, set the assignment's points to {}.",
            (course.marks.full() - by_hand).normalize()
        ),
        "Before you publish, open each submission that scores 0: a held mark shows as that, and says so."
            .to_string(),
    ];
    lines.iter().for_each(|line| terminal::print(&text::printable(line)));
    if !by_hand.is_zero() {
        terminal::print(&format!(
            "The {by_hand} marks for criteria are not among those. Turn on manual grading for them. \
             Gradescope adds them last, so no penalty, cap or set total can take them off."
        ));
    }
    if set_up.prepared.needs_network {
        terminal::print(&format!(
            "The model's tests use a loopback network, so the host must allow namespaces, or the \
             autograder will mark nobody. Try it with one submission first. {NETWORK_REMEDY}"
        ));
    }
    if assignment.settings.dependencies != Allowed::default() {
        terminal::print(
            "Gradescope keeps nothing between submissions, so crates that a student adds are fetched \
             and built each time, within the time limit. Leave its network on.",
        );
    }
    if course.late.due.is_none() {
        terminal::print(
            "The course file has no due date, so the autograder will go by Gradescope's.",
        );
    }
    Ok(())
}

/// The course file, the assignment, and those other files that one submission needs.
fn course_files(set_up: &SetUp) -> Result<Vec<(String, Vec<u8>)>> {
    let SetUp { course, assignment, .. } = set_up;
    let mut settings: toml::Table = files::read_text(&course.path, 1)?.parse()?;
    let mut carried = Vec::new();
    if let Some(path) = &course.own_data {
        let name = format!("list/{}", path.file_name().unwrap_or_default().display());
        settings.insert(set_up::OWN_DATA_KEY.into(), name.clone().into());
        carried.push((name, files::read_limited(path, 32)?));
    }
    settings.remove("assignment");
    if !set_up.brief.is_built_in {
        let (top, files) = (top_of(assignment), assignment_files(assignment).0.into_iter());
        carried.extend(files.map(|(path, bytes)| (format!("{top}/{path}"), bytes)));
        settings.insert("assignment".into(), folder_of(assignment).into());
    }
    let section = settings.entry("submissions").or_insert(toml::Table::new().into());
    let section = section.as_table_mut().context("[submissions] is not a table")?;
    section.retain(|key, _| ["attempt", "also_allowed"].contains(&key));
    let named = &course.submissions;
    for (key, name, path) in [
        ("roster", "roster.csv", named.roster.as_ref().or(named.gradebook.as_ref())),
        ("overrides", "overrides.toml", named.overrides.as_ref()),
    ] {
        if let Some(path) = path {
            section.insert(key.into(), name.into());
            carried.push((name.to_string(), files::read_limited(path, 32)?));
        }
    }
    carried.push((course::FILE_NAME.to_string(), settings.to_string().into_bytes()));
    Ok(carried)
}

/// The assignment's files by their paths in its tree. It has forgotten those that nobody owns.
fn assignment_files(assignment: &Assignment) -> Files {
    let own = assignment.files.iter().filter(|(path, _)| !is_within(path, "variant"));
    let own = own.map(|(path, bytes)| (assignment.tree.path(path), bytes.to_vec()));
    Files(own.chain(assignment.tree.files.0.clone()).collect())
}

/// Where its tree lies in the zip. Its name stays, since that helps to find the crate in a clone.
fn top_of(assignment: &Assignment) -> String {
    let depth = Path::new(&assignment.tree.place).components().count();
    let top = assignment.folder.ancestors().nth(depth).and_then(Path::file_name);
    join("assignment", &top.unwrap_or_default().to_string_lossy())
}

/// Where the assignment's crate lies in the zip.
fn folder_of(assignment: &Assignment) -> String {
    join(&top_of(assignment), &assignment.tree.place)
}

/// Fills in a script's blanks. Each is one word for the shell.
fn script(text: &str, SetUp { assignment, toolchain, .. }: &SetUp) -> String {
    let is_pinned = rustup::toolchain_file(&assignment.folder).is_some();
    let blanks = [
        ("{rust}", toolchain.name_for_rustup()),
        ("{version}", toolchain.name().to_string()),
        ("{pinned}", if is_pinned { folder_of(assignment) } else { String::new() }),
    ];
    // A checkout on Windows may have given it line endings that bash refuses.
    blanks.iter().fold(text.replace('\r', ""), |text, (blank, value)| {
        text.replace(&format!("={blank}"), &format!("='{}'", value.replace('\'', r"'\''")))
    })
}
