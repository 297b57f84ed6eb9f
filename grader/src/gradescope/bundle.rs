//! `grader gradescope`: the zip that an instructor uploads.

use std::io::{Cursor, Write};
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::assignment;
use crate::common::{files, interrupt, terminal, text};
use crate::course;
use crate::embedded;
use crate::overrides::Overrides;
use crate::platforms::records::Records;
use crate::rust::NETWORK_REMEDY;
use crate::set_up::{self, SetUp};

/// Writes the zip. `chosen` is an assignment in place of the course's.
pub fn bundle(path: &Path, course: Option<&Path>, chosen: Option<&Path>) -> Result<()> {
    interrupt::listen();
    let course = set_up::find_or_make_course(course, files::folder_of(path), chosen)?;
    write_bundle(path, &SetUp::for_the_instructor(course, chosen, &[path])?)
}

fn write_bundle(path: &Path, set_up: &SetUp) -> Result<()> {
    let SetUp { course, toolchain, .. } = set_up;
    // A mistake in the roster or the overrides is better found now than by a student.
    Records::load(course)?;
    Overrides::of(course)?;
    let release = toolchain
        .name()
        .split(' ')
        .nth(1)
        .filter(|release| !release.contains('-'))
        .unwrap_or("stable");

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, bytes: &[u8], mode: u32| -> Result<()> {
        zip.start_file(
            name,
            SimpleFileOptions::default().unix_permissions(mode).compression_level(Some(2)),
        )?;
        Ok(zip.write_all(bytes)?)
    };
    // A checkout on Windows may have given the scripts line endings that bash refuses.
    let script = |text: &str| text.replace('\r', "").replace("{rust}", release);
    add("setup.sh", script(include_str!("../../assets/gradescope/setup.sh")).as_bytes(), 0o755)?;
    add(
        "run_autograder",
        script(include_str!("../../assets/gradescope/run_autograder")).as_bytes(),
        0o755,
    )?;
    for (name, bytes) in course_files(set_up)? {
        add(&name, &bytes, 0o600)?;
    }

    if cfg!(target_os = "linux") {
        add(
            "grader",
            &fs::read(env::current_exe()?).context("cannot read the grader's own program")?,
            0o700,
        )?;
    }
    for &(name, bytes) in embedded::FILES {
        let manifest = (name == "Cargo.toml")
            .then(|| standing_alone(&text::decode_lines(bytes)))
            .transpose()?;
        add(&format!("package/{name}"), manifest.as_ref().map_or(bytes, String::as_bytes), 0o600)?;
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
    let mut settings: toml::Table =
        text::decode_lines(&files::read_limited(&course.path, 1)?).parse()?;
    let mut carried = Vec::new();
    // This is the one released key that names a file outside [submissions].
    if let Some(path) = &set_up.word_list {
        let name = format!("list/{}", path.file_name().unwrap_or_default().display());
        settings.insert("word_list".into(), name.clone().into());
        carried.push((name, files::read_limited(path, 32)?));
    }
    settings.remove("assignment");
    if !set_up.is_built_in {
        let outside = assignment.package.outside_dependencies();
        ensure!(
            outside.is_empty(),
            "{} depends on {}, outside its own folder, which Gradescope would not have. Move that inside.",
            assignment.shown,
            text::list(&outside)
        );
        let mut files = assignment.files.0.clone();
        files.insert("Cargo.toml".into(), assignment::standing_alone(assignment).into());
        files
            .extend(assignment.package.lock.clone().map(|lock| ("Cargo.lock".into(), lock.into())));
        carried
            .extend(files.into_iter().map(|(path, bytes)| (format!("assignment/{path}"), bytes)));
        settings.insert("assignment".into(), "assignment".into());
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

/// The grader's manifest, with nothing in it that needs the workspace or the tests.
fn standing_alone(manifest: &str) -> Result<String> {
    let mut manifest: toml::Table = manifest.parse()?;
    manifest
        .retain(|key, _| ["bin", "dependencies", "target", "build-dependencies"].contains(&key));
    let (name, version) = (env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
    Ok(format!(
        "[package]\nname = \"{name}\"\nversion = \"{version}\"\nedition = \"2024\"\n\n[workspace]\n\n{manifest}"
    ))
}
