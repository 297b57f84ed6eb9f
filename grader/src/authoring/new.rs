//! `grader new`.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::verify;
use crate::assignment::{self, Assignment};
use crate::common::{files, interrupt, terminal, text};
use crate::course::CourseFile;
use crate::set_up::{SetUp, built_in};

/// Writes an assignment to edit. `from` is a folder or a built-in assignment's name, and `variant`
/// is a secret name to draw a term's own rules from.
pub fn new(folder: &Path, from: Option<&Path>, variant: Option<&str>) -> Result<()> {
    files::check_unused(folder)?;
    interrupt::listen();
    let source = from.unwrap_or(Path::new(built_in::USUAL.1));
    let built_in = built_in::names().into_iter().find(|name| source.as_os_str() == *name);
    ensure!(
        built_in.is_some() || source.is_dir(),
        "there is no folder {}. The built-in assignments are {}.",
        source.display(),
        text::list(&built_in::names())
    );
    let mut original =
        Assignment::load(&built_in.map_or(Ok(source.to_path_buf()), built_in::folder)?, &[])?;
    original.read_what_is_named(&[])?;

    let mut files = original.standing_alone(original.with_its_tree(), &[])?;
    files.0.entry(".gitignore".to_string()).or_insert(b"/target\n".to_vec());
    if let Some(name) = variant {
        ensure!(!name.trim().is_empty(), "the variant's name is empty");
        assignment::apply_variant(&mut files, name)
            .with_context(|| source.display().to_string())?;
    }
    // A built-in model is public. Students who copy it are flagged however this one is changed.
    if from.is_some() && (built_in.is_some() || variant.is_some()) {
        for (path, text) in original.model.iter() {
            files.0.entry(format!("known/original/{path}")).or_insert(text.into());
        }
    }
    files::fill_new_folder(folder, files.iter())?;

    let shown = text::printable(&folder.display().to_string());
    if variant.is_some() {
        let refreshed = SetUp::for_the_instructor(CourseFile::unsaved()?, Some(folder), &[])
            .and_then(|set_up| verify::refresh(&set_up));
        refreshed.with_context(|| format!("{shown} is written, but its public checks are not. Run `grader verify {shown} --refresh`"))?;
    }
    terminal::print(&format!(
        "Wrote an assignment to {shown}. It holds the solution: give students its handout instead."
    ));
    terminal::print(&format!("Edit it, and check it with `grader verify {shown}`."));
    Ok(())
}
