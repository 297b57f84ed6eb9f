//! Built checkers, each in a folder that is named for its source and for the kind of computer.

use std::cmp::Reverse;
use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, io};

use crate::cannot;
use crate::hand_in::{BUILD_FOLDER, COMMAND, FINGERPRINT};
use crate::source::program_name;

/// This file is written beside a checker whenever that is used.
const LAST_USED: &str = "checker-last-used";

pub struct Cache {
    folder: PathBuf,
    /// How many checkers it holds. The one that has gone unused for longest makes way.
    room: usize,
}

impl Cache {
    /// The one for all of a user's handouts, with room for several courses.
    pub fn shared() -> Option<Self> {
        let named = |name| env::var_os(name).filter(|path| !path.is_empty()).map(PathBuf::from);
        let cargo_home = named("CARGO_HOME").or_else(|| Some(env::home_dir()?.join(".cargo")));
        let folder = named("CHECK_WORK_CACHE").or_else(|| Some(cargo_home?.join(COMMAND)))?;
        Some(Self { folder, room: 4 })
    }

    /// The one for this handout alone.
    pub fn own() -> Self {
        Self { folder: Path::new(BUILD_FOLDER).join("kept"), room: 1 }
    }

    /// A checker counts only if it runs and says what it was built from, so a damaged one is replaced.
    pub fn find(&self, fingerprint: &str) -> Option<PathBuf> {
        let program = self.place_of(fingerprint).join(program_name());
        let answer = Command::new(&program).arg(FINGERPRINT).output().ok()?;
        (answer.stdout.trim_ascii() == fingerprint.as_bytes()).then(|| {
            let _ = fs::write(program.with_file_name(LAST_USED), "\n");
            program
        })
    }

    pub fn keep(&self, built: &Path, fingerprint: &str) -> io::Result<PathBuf> {
        let place = self.place_of(fingerprint);
        let unfinished = place.join(format!("unfinished-{}", process::id()));
        let copy = || {
            fs::create_dir_all(&place)?;
            fs::write(place.join(LAST_USED), "\n")?;
            self.make_room(&place);
            fs::copy(built, &unfinished)?;
            File::options().write(true).open(&unfinished)?.sync_all()?;
            fs::rename(&unfinished, place.join(program_name()))
        };
        let copied = copy();
        let _ = fs::remove_file(&unfinished);
        // Windows will not replace a program that another run has just put there and started.
        self.find(fingerprint).ok_or_else(|| {
            let why = copied.err().unwrap_or_else(|| io::Error::other("it does not run there"));
            cannot("keep the checker in", &self.folder)(why)
        })
    }

    fn place_of(&self, fingerprint: &str) -> PathBuf {
        self.folder.join(format!("{OS}-{ARCH}-{fingerprint}"))
    }

    /// Removes only folders that a launcher has made.
    fn make_room(&self, new: &Path) {
        let places = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let dated = |place: PathBuf| {
            let time = place.join(LAST_USED).metadata().ok()?.modified().ok()?;
            (place != new).then_some((Reverse(time), place))
        };
        let mut others: Vec<_> = places.map(|entry| entry.path()).filter_map(dated).collect();
        others.sort();
        for (_, place) in others.iter().skip(self.room - 1) {
            let _ = fs::remove_dir_all(place);
        }
    }
}
