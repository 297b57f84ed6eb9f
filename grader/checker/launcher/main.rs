//! What `cargo check-work` starts. It runs the checker, which it builds only if no handout with the
//! same source has done so. If you are a student, this is no part of your work.

mod cache;
#[allow(dead_code)]
#[path = "../common/hand_in.rs"]
mod hand_in;
mod source;

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use cache::Cache;
use hand_in::{BUILD_FOLDER, FOLDER};
use source::Source;

#[allow(dead_code, reason = "the grader's package lints this as a library, which takes no linking")]
fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        say(&format!("error: {error}"));
        ExitCode::FAILURE
    })
}

fn run() -> io::Result<ExitCode> {
    let checker = checker()?;
    let status = Command::new(&checker).args(std::env::args_os().skip(1)).status();
    let status = status.map_err(cannot("run", &checker))?;
    let code = status.code().and_then(|code| u8::try_from(code).ok());
    code.map(ExitCode::from)
        .ok_or_else(|| io::Error::other(format!("the checker ended with {status}")))
}

fn checker() -> io::Result<PathBuf> {
    let source = Source::read()?;
    let _turn = take_turn()?;
    // A changed checker stays with its handout, where it cannot push out the one that others use.
    let (shared, own) = (Cache::shared().filter(|_| source.is_as_given), Cache::own());
    let building = Path::new(BUILD_FOLDER).join("building");
    let kept = shared.iter().chain([&own]).find_map(|cache| cache.find(&source.fingerprint));
    let checker = kept.map_or_else(|| build(&source, &building, shared, own), Ok);
    // Only a build that is interrupted stays, for the next run to go on with.
    let _ = fs::remove_dir_all(building);
    checker
}

fn build(source: &Source, folder: &Path, shared: Option<Cache>, own: Cache) -> io::Result<PathBuf> {
    say(&match source.is_as_given {
        true => "Building the checker. Later handouts will use the same one.".to_string(),
        false => format!("{FOLDER} has been changed. Building a checker for this handout alone."),
    });
    let built = source.build(folder)?;
    match shared.map(|cache| cache.keep(&built, &source.fingerprint)) {
        Some(Ok(kept)) => return Ok(kept),
        Some(Err(why)) => say(&format!("note: {why}. The next handout will build it again.")),
        None => {}
    }
    own.keep(&built, &source.fingerprint)
}

/// Keeps two runs in one handout from building at once, until the file is closed.
fn take_turn() -> io::Result<File> {
    let path = Path::new(BUILD_FOLDER).join("building.lock");
    let file = fs::create_dir_all(BUILD_FOLDER).and_then(|()| File::create(&path));
    let file = file.map_err(cannot("write", &path))?;
    // Some network drives have no locks. Like cargo, this then does without.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        say("Waiting for another run in this folder.");
        file.lock().map_err(cannot("lock", &path))?;
    }
    Ok(file)
}

/// Adds to an error what was being done, and to which file.
fn cannot(verb: &str, path: &Path) -> impl Fn(io::Error) -> io::Error + use<> {
    let what = format!("cannot {verb} {}", path.display());
    move |error| io::Error::other(format!("{what}: {error}"))
}

fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
