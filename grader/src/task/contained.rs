//! Chooses where a task runs, and takes it to a container and back.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{DocumentMut, Formatted};
use walkdir::WalkDir;

use super::kinds::{Needs, Task};
use crate::common::{files, interrupt};
use crate::container::{Bytes, Container, Engine, Guest, Replica, paths};
use crate::course::CourseFile;
use crate::pipeline::{self, Running};
use crate::set_up;

const ROLE: &str = "task";

/// Contents by their paths below a task's output, which is the empty path if it is a file.
type Written = BTreeMap<PathBuf, Bytes>;

/// With `container`, or off Linux, it is run in a container. A task that runs only the instructor's
/// own code can do without one.
pub fn run(task: Task, container: bool) -> Result<()> {
    let engine = match &task {
        Task::Verify(options) if options.running.needs_a_container() => Some(Engine::find()?),
        _ if container => Some(Engine::find()?),
        Task::Verify(_) | Task::Doctor | Task::New { variant: None, .. } => None,
        _ => Running::default().needs_a_container().then(Engine::find).and_then(Result::ok),
    };
    match engine {
        Some(engine) => run_in(&engine, task),
        None => task.run_here(),
    }
}

fn run_in(engine: &Engine, mut task: Task) -> Result<()> {
    interrupt::listen();
    let (needs, is_one_file) = (task.needs()?, matches!(task, Task::Gradescope { .. }));
    let container = Container::start(engine, ROLE, needs.assignment.as_deref(), &replica(&needs)?)?;
    task.change_paths(paths::inside);
    let (request, mut written) =
        ((task, needs.output.as_deref().map(paths::inside)), Written::new());
    let outcome = container.ask(&request, |answer| written = answer);
    let Some(output) = needs.output else { return outcome };
    for (path, Bytes(contents)) in written {
        let goes_down = path.components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(goes_down, "the container wrote {}, which is outside its folder", path.display());
        match is_one_file {
            true => files::replace(&output, contents)?,
            false => files::write(&output.join(path), contents)?,
        }
    }
    outcome
}

fn replica(Needs { course, assignment, .. }: &Needs) -> Result<Replica> {
    let mut replica = Replica::new()?;
    let own = course.iter().flat_map(|course| set_up::left_out(course, &[]));
    let own: Vec<PathBuf> = own.chain(course.iter().flat_map(|own| own.own_data.clone())).collect();
    assignment.iter().try_for_each(|folder| replica.add_crate(folder, &own))?;
    own.iter().try_for_each(|path| replica.add(path))?;
    if let Some(course) = course {
        // Whether it is there says whether the course file is another assignment's.
        course.assignment.iter().try_for_each(|folder| replica.add(folder))?;
        if cfg!(windows) {
            replica.add_as(&course.path, with_inner_paths(course, paths::inside)?.into_bytes());
        }
    }
    Ok(replica)
}

/// The text of a course file, with each path that it names changed.
fn with_inner_paths(course: &CourseFile, change: fn(&Path) -> PathBuf) -> Result<String> {
    struct Paths<'a>(&'a CourseFile, fn(&Path) -> PathBuf);
    impl VisitMut for Paths<'_> {
        fn visit_string_mut(&mut self, text: &mut Formatted<String>) {
            let (course, path) = (self.0, Path::new(text.value()));
            let mut named =
                course.submissions.paths().chain(&course.assignment).chain(&course.own_data);
            if named.any(|own| *own == files::folder_of(&course.path).join(path)) {
                *text = Formatted::new(self.1(path).to_string_lossy().into_owned());
            }
        }
    }
    let mut document: DocumentMut = files::read_text(&course.path, 1)?.parse()?;
    visit_mut::visit_document_mut(&mut Paths(course, change), &mut document);
    Ok(document.to_string())
}

/// What the grader in a container does. `role` is what the one outside started it for.
pub fn serve(role: &str) -> Result<()> {
    Guest::serve(|guest| {
        if role != ROLE {
            return pipeline::contained::serve(guest);
        }
        let (task, output): (Task, Option<PathBuf>) = guest.request()?;
        let contents = || output.as_deref().map(contents_of).unwrap_or_default();
        let (before, outcome) = (contents(), task.run_inside());
        let mut written = contents();
        written.retain(|path, bytes| before.get(path) != Some(bytes));
        Guest::answer(&written);
        outcome
    });
    Ok(())
}

/// An empty folder's path ends in `/`.
fn contents_of(output: &Path) -> Written {
    let read = |entry: walkdir::DirEntry| {
        let path = entry.path().strip_prefix(output).ok()?;
        if entry.file_type().is_file() {
            return Some((path.to_path_buf(), Bytes(fs::read(entry.path()).ok()?)));
        }
        let is_empty = entry.depth() > 0 && fs::read_dir(entry.path()).ok()?.next().is_none();
        is_empty.then(|| (path.join(""), Bytes::default()))
    };
    WalkDir::new(output).into_iter().flatten().filter_map(read).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_paths_of_a_course_file_are_changed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("course.toml");
        let text =
            "format = 1\nsecret = 's'\nassignment = 'lab'\n[submissions]\nearlier_terms = ['.']\n";
        files::write(&path, text).unwrap();
        let changed = with_inner_paths(&CourseFile::load(&path).unwrap(), |own| own.join("x"));
        assert_eq!(changed.unwrap(), text.replace("'lab'", "\"lab/x\"").replace("'.'", "\"./x\""));
    }
}
