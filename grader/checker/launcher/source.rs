//! The checker's source as this handout has it, and its build.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use crate::cannot;
use crate::hand_in::{self, FINGERPRINT, FOLDER};

pub struct Source {
    files: BTreeMap<String, String>,
    pub fingerprint: String,
    /// Whether it is just as it was handed out.
    pub is_as_given: bool,
}

impl Source {
    pub fn read() -> io::Result<Self> {
        let mut files = BTreeMap::new();
        read_below("", &mut files)?;
        let fingerprint = hand_in::fingerprint(&files);
        let given = fs::read_to_string(Path::new(FOLDER).join(FINGERPRINT));
        let is_as_given = given.is_ok_and(|given| given.trim() == fingerprint);
        Ok(Self { files, fingerprint, is_as_given })
    }

    /// Builds a copy in `folder`, so that the program is made from just what was fingerprinted.
    pub fn build(&self, folder: &Path) -> io::Result<PathBuf> {
        let copy = folder.join("source");
        let _ = fs::remove_dir_all(&copy);
        for (path, text) in &self.files {
            let path = copy.join(path);
            let made = fs::create_dir_all(path.parent().unwrap_or(&copy));
            made.and_then(|()| fs::write(&path, text)).map_err(cannot("write", &path))?;
        }

        // Cargo runs in the handout, whose settings may name a mirror of the registry.
        // Its flags for rustc are for this week's work, and not for a program that all weeks share.
        let cargo = PathBuf::from(env::var_os("CARGO").unwrap_or("cargo".into()));
        let mut command = Command::new(&cargo);
        command.args(["build", "--locked", "--manifest-path"]).arg(copy.join("Cargo.toml"));
        command.arg("--target-dir").arg(folder).env("CARGO_ENCODED_RUSTFLAGS", "");
        command.env("CHECKER_FINGERPRINT", &self.fingerprint);
        if !command.status().map_err(cannot("run", &cargo))?.success() {
            return Err(io::Error::other(match self.is_as_given {
                true => "the checker could not be built. Its first build needs the internet.",
                false => "the checker could not be built, so copy `.cargo` again from the handout.",
            }));
        }

        // If cargo's settings name a platform, the program is one folder further down.
        let below = fs::read_dir(folder).map_err(cannot("read", folder))?;
        let folders = [folder.into()].into_iter().chain(below.flatten().map(|entry| entry.path()));
        let mut programs = folders.map(|folder| folder.join("debug").join(program_name()));
        let program = programs.find(|program| program.is_file());
        program.ok_or_else(|| cannot("find the checker in", folder)(io::ErrorKind::NotFound.into()))
    }
}

pub fn program_name() -> String {
    format!("checker{}", env::consts::EXE_SUFFIX)
}

/// What git, an editor or a file manager does unasked is no change to the source.
fn read_below(prefix: &str, files: &mut BTreeMap<String, String>) -> io::Result<()> {
    let folder = Path::new(FOLDER).join(prefix);
    for entry in fs::read_dir(&folder).map_err(cannot("read", &folder))? {
        let entry = entry.map_err(cannot("read", &folder))?;
        let (name, file) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        let path = format!("{prefix}{name}");
        if name.starts_with('.') || path == "target" {
            continue;
        } else if file.is_dir() {
            read_below(&format!("{path}/"), files)?;
        } else if hand_in::is_source(&path) {
            let text = fs::read_to_string(&file).map_err(cannot("read", &file))?;
            files.insert(path, text.trim_start_matches('\u{feff}').replace("\r\n", "\n"));
        }
    }
    Ok(())
}
