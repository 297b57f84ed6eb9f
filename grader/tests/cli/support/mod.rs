pub mod container;
mod light;
mod solution;

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;

pub use solution::Solution;

pub const GRADER: &str = env!("CARGO_BIN_EXE_grader");

/// Every grader that a test starts needs this variable, so that it leaves the user's cache alone.
pub const CACHE: (&str, &str) =
    ("SCRABBLE_GRADER_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/grader-cache"));

/// An instructor's folder, with `course.toml`, `class/` and `out/` in it.
pub struct Workdir {
    folder: TempDir,
    /// The course file's line that names the assignment, if it has one.
    assignment: &'static str,
}

impl Workdir {
    pub fn new() -> Self {
        Self::with("")
    }

    pub fn with(settings: &str) -> Self {
        let dir = Self::bare();
        dir.set(settings);
        dir
    }

    pub fn bare() -> Self {
        Self { folder: TempDir::new().unwrap(), assignment: "" }
    }

    pub fn set(&self, settings: &str) {
        let start = "format = 1\nsecret = 'a-secret-for-tests'\n";
        self.write("course.toml", [start, self.assignment, settings].concat());
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Copies a folder of this package, with `prefix` before each path. A package cannot hold
    /// another's manifest, so one that ends in `.in` gets its real name.
    pub fn copy(&self, from: &str, prefix: &str) {
        let from = Path::new(env!("CARGO_MANIFEST_DIR")).join(from);
        let entries = WalkDir::new(&from).into_iter().map(Result::unwrap);
        for file in entries.filter(|entry| entry.path().is_file()) {
            let name = format!("{prefix}{}", file.path().strip_prefix(&from).unwrap().display());
            self.write(name.trim_end_matches(".in"), fs::read(file.path()).unwrap());
        }
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Replaces the first `old` in a file.
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, text.replacen(old, new, 1));
    }

    /// Writes a crate called `sample` to `assignment/`. `manifest` follows its name and version.
    pub fn assign(&self, manifest: &str, files: &[(&str, &str)]) {
        let manifest = format!("[package]\nname = \"sample\"\nversion = \"0.1.0\"\n{manifest}\n");
        self.write("assignment/Cargo.toml", manifest);
        files.iter().for_each(|(path, text)| self.write(&format!("assignment/{path}"), text));
    }

    /// With one of the grader's own assignments in `assignment/`.
    pub fn recipe(kind: &str) -> Self {
        let dir = Self::new();
        dir.grader().args(["new", "assignment", "--from", kind]).assert().success();
        dir
    }

    /// Hands in one of the model's files for each student, with one text replaced.
    pub fn submit_edits(&self, file: &str, class: &[(&str, &str, &str)]) {
        for (id, old, new) in class {
            self.write(&format!("class/{id}/{file}"), self.read(&format!("assignment/{file}")));
            self.edit(&format!("class/{id}/{file}"), old, new);
        }
    }

    /// Marks the class with the crate in `assignment/`.
    pub fn grade_assignment(&self) -> Results {
        self.grade_with(&["class", "--assignment", "assignment"])
    }

    /// All that a student is sent.
    pub fn sent_to(&self, id: &str) -> String {
        let json = self.results("out").of(id).to_string();
        [
            self.read(&format!("out/feedback/{id}.txt")),
            self.read(&format!("out/feedback/{id}.html")),
            json,
        ]
        .concat()
    }

    pub fn submit(&self, id: &str, solution: &Solution) {
        self.put(&format!("class/{id}/"), solution);
    }

    /// Writes the two files with `prefix` before their names.
    pub fn put(&self, prefix: &str, solution: &Solution) {
        for (name, text) in solution.files(prefix) {
            self.write(&name, text);
        }
    }

    pub fn grader(&self) -> Command {
        let mut command = Command::new(GRADER);
        command.envs([CACHE]).current_dir(self.folder.path()).timeout(Duration::from_secs(600));
        command
    }

    pub fn grade(&self) -> Results {
        self.grade_with(&["class"])
    }

    pub fn grade_with(&self, arguments: &[&str]) -> Results {
        let run = self.grader().args(["grade", "--out", "out"]).args(arguments).assert().success();
        let printed = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
        Results { printed, ..self.results("out") }
    }

    pub fn results(&self, folder: &str) -> Results {
        let json = serde_json::from_str(&self.read(&format!("{folder}/results.json"))).unwrap();
        Results { json, printed: String::new() }
    }

    /// Every file below `name`, with its bytes.
    pub fn tree(&self, name: &str) -> Vec<(String, Vec<u8>)> {
        fn walk(folder: &Path, prefix: &str, found: &mut Vec<(String, Vec<u8>)>) {
            for entry in fs::read_dir(folder).unwrap().flatten() {
                let name = format!("{prefix}{}", entry.file_name().display());
                if entry.path().is_dir() {
                    walk(&entry.path(), &format!("{name}/"), found);
                } else {
                    found.push((name, fs::read(entry.path()).unwrap()));
                }
            }
        }
        let mut found = Vec::new();
        walk(&self.path(name), "", &mut found);
        found.sort();
        found
    }
}

pub struct Results {
    pub json: Value,
    pub printed: String,
}

impl Results {
    pub fn all(&self) -> &[Value] {
        self.json["submissions"].as_array().unwrap()
    }

    pub fn ids(&self) -> Vec<&str> {
        self.all().iter().map(|marked| marked["id"].as_str().unwrap()).collect()
    }

    pub fn of(&self, id: &str) -> &Value {
        let found = self.all().iter().find(|marked| marked["id"] == id);
        found.unwrap_or_else(|| panic!("no {id} among {:?}", self.ids()))
    }

    pub fn total(&self, id: &str) -> f64 {
        self.of(id)["total"].as_f64().unwrap()
    }

    /// The numbers of the failed tests, such as "56".
    pub fn failed(&self, id: &str) -> String {
        let tests = self.of(id)["tests"].as_array().unwrap().iter();
        tests
            .filter(|test| test["passed"] == false)
            .map(|test| test["number"].to_string())
            .collect()
    }

    pub fn feedback(&self, id: &str, test: usize) -> &str {
        self.of(id)["tests"][test - 1]["feedback"].as_str().unwrap()
    }

    /// The titles of the failed tests.
    pub fn failed_titles(&self, id: &str) -> Vec<&str> {
        let tests = self.of(id)["tests"].as_array().unwrap().iter();
        tests
            .filter(|test| test["passed"] == false)
            .map(|test| test["title"].as_str().unwrap())
            .collect()
    }

    /// The words of the student's holds.
    pub fn holds(&self, id: &str) -> String {
        let items = self.of(id)["review"].as_array().unwrap().iter();
        let held = items.filter(|item| item["holds"] == true);
        held.map(|item| item["message"].as_str().unwrap()).collect()
    }

    /// Each student has failed just these tests, and their mark is final.
    pub fn assert_failed(&self, expected: &[(&str, &str)]) {
        for (id, failed) in expected {
            assert_eq!((&*self.failed(id), &*self.holds(id)), (*failed, ""), "{}", self.of(id));
        }
    }

    /// The feedback on one test has each of these texts.
    pub fn assert_told(&self, id: &str, test: usize, texts: &[&str]) {
        let feedback = self.feedback(id, test);
        texts.iter().for_each(|text| assert!(feedback.contains(text), "{id}, {text}: {feedback}"));
    }

    /// Why a person should look. Most submissions here are edits of the model, so that is left out.
    pub fn concerns(&self, id: &str) -> Vec<&str> {
        let mut kinds = self.each(id, "review", "kind");
        kinds.retain(|kind| *kind != "copied-solution");
        kinds
    }

    /// One field of each item in one of a submission's lists.
    pub fn each(&self, id: &str, list: &str, field: &str) -> Vec<&str> {
        self.of(id)[list]
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item[field].as_str().unwrap())
            .collect()
    }
}

pub fn zip<N: AsRef<str>, C: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, C)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// `cargo` for a crate that a test has made, with a build folder that outlasts the test.
pub fn cargo(folder: &Path, build: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join(build);
    command.current_dir(folder).env("CARGO_TARGET_DIR", target).timeout(Duration::from_secs(600));
    command.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
    command
}

/// Makes a process, and all that it starts, see a kernel without Landlock.
#[cfg(target_os = "linux")]
pub fn hide_landlock(command: &mut std::process::Command) {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    use std::os::unix::process::CommandExt;
    let rules = [(libc::SYS_landlock_create_ruleset, vec![])].into();
    let refusal = SeccompAction::Errno(libc::ENOSYS as u32);
    let processor = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, refusal, processor).unwrap();
    let filter: BpfProgram = filter.try_into().unwrap();
    // SAFETY: applying a filter makes two system calls, and allocates nothing.
    unsafe {
        command.pre_exec(move || {
            seccompiler::apply_filter(&filter).map_err(|_| std::io::Error::last_os_error())
        })
    };
}

#[cfg(target_os = "linux")]
pub fn is_root() -> bool {
    // SAFETY: `geteuid` takes nothing and cannot fail.
    unsafe { libc::geteuid() == 0 }
}
