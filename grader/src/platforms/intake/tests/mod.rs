//! Uploads that are written to disk and read back. Nothing is built.

mod archives;
mod downloads;
mod files;
mod repositories;

use std::collections::BTreeSet;
use std::path::Path;

use tempfile::TempDir;

use super::{Class, CourseCrate, Expected, Submission, overlap, read};
use crate::common::files::write;
use crate::common::sources::Sources;
use crate::course::Limits;

const STARTER: &str = "pub fn double(n: u32) -> u32 { todo!() }\n";
const MODEL: &str = "pub fn double(n: u32) -> u32 { n * 2 }\n";
const WORK: &str = "pub fn double(n: u32) -> u32 { n + n }\n";
const DRAFT: &str = "pub fn double(n: u32) -> u32 { n }\n";
const OTHER: &str = "pub fn greet() {}\n";

/// Paths, each with its contents.
type Files = Vec<(String, Vec<u8>)>;

fn manifest(name: &str, rest: &str) -> String {
    format!("[package]\nname = '{name}'\nedition = '2021'\n{rest}\n")
}

fn files(files: &[(&str, &str)]) -> Files {
    files.iter().map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())).collect()
}

/// Each crate is its folder, its package's name and its `lib.rs`.
fn crates(crates: &[(&str, &str, &str)]) -> Files {
    let one = |&(folder, name, code): &(&str, &str, &str)| {
        within(folder, files(&[("Cargo.toml", &manifest(name, "")), ("src/lib.rs", code)]))
    };
    crates.iter().flat_map(one).collect()
}

fn within(folder: &str, files: Files) -> Files {
    files.into_iter().map(|(path, bytes)| (format!("{folder}{path}"), bytes)).collect()
}

/// The assignment is the package `lab`, and the course gives `data/given.txt` and a crate `util`.
struct Lab {
    path: &'static str,
    starter: Sources,
    manifests: Sources,
    has_submit: bool,
    limits: Limits,
    known_ids: BTreeSet<String>,
}

impl Lab {
    fn at(path: &'static str) -> Self {
        Self {
            path,
            starter: Sources::from_iter([("src/lib.rs", STARTER)]),
            manifests: Sources::from_iter([("Cargo.toml", manifest("lab", ""))]),
            has_submit: false,
            limits: Limits { source_kb: 4, archive_mb: 1, archive_files: 200, ..Limits::default() },
            known_ids: BTreeSet::new(),
        }
    }

    /// Reads `name`, in a folder that has these files.
    fn read(&self, name: &str, files: Files) -> anyhow::Result<Class> {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(path, bytes)| write(&folder.path().join(path), bytes).unwrap());
        self.read_path(&folder.path().join(name))
    }

    fn read_path(&self, path: &Path) -> anyhow::Result<Class> {
        let expected = Expected {
            limits: &self.limits,
            also_allowed: &[],
            starter: &self.starter,
            model: &Sources::from_iter([("src/lib.rs", MODEL)]),
            course: &CourseCrate::new(self.manifests.clone(), self.path, &self.starter),
            is_the_courses: &|path| overlap(path, "data/given.txt"),
            may_add_modules: !self.has_submit,
            handout_files: &["data/given.txt", "provided/util/Cargo.toml"].map(String::from),
            known_ids: &self.known_ids,
            reads_git: false,
            identify: &|_| None,
            defines: &|_| String::new(),
        };
        read(path, &[], &expected)
    }

    fn ids(&self, name: &str, files: Files) -> Vec<String> {
        self.read(name, files).unwrap().students.into_iter().map(|student| student.id).collect()
    }

    /// What is made of these files, as Ada's in a class of two.
    fn submission(&self, upload: Files) -> Submission {
        let class = [within("class/ada/", upload), crates(&[("class/ben/", "lab", WORK)])].concat();
        let mut class = self.read("class", class).unwrap();
        assert_eq!(class.students.len(), 2);
        class.students.remove(0).attempts.remove(0)
    }
}

fn paths(submission: &Submission) -> Vec<&str> {
    submission.sources.iter().map(|(path, _)| path).collect()
}

fn is_held(submission: &Submission) -> bool {
    submission.notes.iter().any(|note| note.holds)
}

fn notes(submission: &Submission) -> String {
    submission.notes.iter().map(|note| note.text.as_str()).collect::<Vec<_>>().join("\n")
}
