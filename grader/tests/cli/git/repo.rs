//! Repositories that git itself writes.

use std::path::PathBuf;

use assert_cmd::Command;
use jiff::Timestamp;

use crate::support::Workdir;

pub const MANIFEST: &str = "[package]\nname = \"sample\"\nversion = \"0.1.0\"\nedition = '2021'\n";

pub struct Repo {
    pub folder: PathBuf,
}

impl Repo {
    pub fn new(dir: &Workdir, path: &str) -> Self {
        Self::with(dir, path, &[])
    }

    pub fn with(dir: &Workdir, path: &str, flags: &[&str]) -> Self {
        let repo = Self { folder: dir.path(path) };
        std::fs::create_dir_all(&repo.folder).unwrap();
        repo.git(&[&["init", "-q", "--template=", "-b", "main"], flags].concat());
        repo
    }

    /// `git clone`, of this one.
    pub fn copy(&self, dir: &Workdir, path: &str, flags: &[&str]) -> Self {
        let (from, folder) = (format!("file://{}", self.folder.display()), dir.path(path));
        self.git(
            &[&["clone", "-q", "--template=", &from, folder.to_str().unwrap()], flags].concat(),
        );
        Self { folder }
    }

    pub fn git(&self, arguments: &[&str]) -> String {
        self.run("01 00:00", arguments, "")
    }

    /// `when` is a day of March 2024 and a time, or else a whole date and time, in UTC.
    pub fn run(&self, when: &str, arguments: &[&str], input: &str) -> String {
        let mut git = Command::new("git");
        git.current_dir(&self.folder).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        git.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_COMMITTER_DATE", date(when));
        git.env("GIT_AUTHOR_DATE", date(when));
        git.args(["-c", "user.name=A", "-c", "user.email=a@example.edu", "-c", "gc.auto=0"]);
        let run = git.args(arguments).write_stdin(input).assert().success();
        String::from_utf8_lossy(&run.get_output().stdout).trim().to_string()
    }

    pub fn write(&self, path: &str, text: &str) {
        std::fs::create_dir_all(self.folder.join(path).parent().unwrap()).unwrap();
        std::fs::write(self.folder.join(path), text).unwrap();
    }

    /// Commits all that is there, and gives the hash.
    pub fn commit_all(&self, when: &str) -> String {
        self.git(&["add", "-A"]);
        self.run(when, &["commit", "-q", "--allow-empty", "-m", "Work"], "");
        self.git(&["rev-parse", "HEAD"])
    }

    /// Commits a crate with this library.
    pub fn commit(&self, when: &str, code: &str) -> String {
        self.write("Cargo.toml", MANIFEST);
        self.write("src/lib.rs", code);
        self.commit_all(when)
    }

    /// Commits the last commit again, which keeps its author's date.
    pub fn amend(&self, when: &str) -> String {
        self.run(when, &["commit", "-q", "--amend", "--allow-empty", "-m", "Again"], "");
        self.git(&["rev-parse", "HEAD"])
    }

    /// Many commits of a crate, a second apart. It checks nothing out.
    pub fn import(&self, when: &str, versions: impl Iterator<Item = String>) {
        let file = |path, text: &str| format!("M 644 inline {path}\ndata {}\n{text}\n", text.len());
        let commit = |(place, code): (usize, String)| {
            let time = seconds(when) + place as i64;
            let files = file("Cargo.toml", MANIFEST) + &file("src/lib.rs", &code);
            format!(
                "commit refs/heads/main\ncommitter A <a@example.edu> {time} +0000\ndata 0\n{files}"
            )
        };
        let stream: String = versions.enumerate().map(commit).collect();
        self.run(when, &["fast-import", "--quiet"], &stream);
    }
}

fn seconds(when: &str) -> i64 {
    let month = if when.contains('-') { "" } else { "2024-03-" };
    format!("{month}{when}Z").parse::<Timestamp>().unwrap().as_second()
}

/// In another zone than the course's.
fn date(when: &str) -> String {
    format!("@{} -0800", seconds(when))
}
