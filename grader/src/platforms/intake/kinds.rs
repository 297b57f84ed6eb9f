//! Files that are not a student's work: junk, compiled output and archives that we do not open.

use std::collections::HashSet;

use super::entry::{Content, Entry};
use super::expected::Expected;
use super::file_name::{self, extension};
use crate::common::hand_in;

/// What macOS and Windows leave in folders and zips, in lower case.
const SYSTEM_FILES: [&str; 4] = ["__macosx", "thumbs.db", "desktop.ini", "icon\r"];

const COMPILED_EXTENSIONS: [&str; 11] =
    ["rlib", "rmeta", "o", "obj", "a", "so", "dylib", "dll", "exe", "pdb", "class"];

/// How a program begins on Linux, on macOS (for one processor or several) and on Windows.
const PROGRAM_OPENINGS: [&[u8]; 4] =
    [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90\0"];

/// What editors, formatters and merges leave beside a file.
const LEFTOVER_EXTENSIONS: [&str; 7] = ["bak", "bk", "orig", "rej", "swp", "tmp", "log"];

/// A repository has these at its top. A zip of one may lack the first.
pub const SIGNS_OF_A_REPOSITORY: [&str; 4] = [".git", ".gitignore", ".github", CLASSROOM_50];
pub const CLASSROOM_50: &str = ".classroom50.yaml";

pub fn shows_a_repository(entry: &Entry) -> bool {
    entry.parts().any(|part| SIGNS_OF_A_REPOSITORY.contains(&part))
}

/// Whether a file in a source folder is of a kind that nothing is built from, unless it is named.
pub fn is_a_leftover(path: &str) -> bool {
    let (name, ending) = (file_name::of(path).to_lowercase(), extension(path));
    LEFTOVER_EXTENSIONS.iter().chain(&COMPILED_EXTENSIONS).any(|known| *known == ending)
        || name.starts_with('#')
        || ["cargo.toml", "cargo.lock", "readme.md"].contains(&name.as_str())
        || file_name::is_archive(&name)
}

/// Added by an operating system, an editor or git, unseen by the student.
pub fn is_junk(entry: &Entry) -> bool {
    let is_unseen = |part: &str| {
        (part.starts_with('.') && part != "..")
            || part.ends_with('~')
            || part.ends_with("Zone.Identifier")
            || SYSTEM_FILES.contains(&part.to_lowercase().as_str())
    };
    !matches!(entry.content, Content::Escaping) && entry.parts().any(is_unseen)
}

/// Leaves out what the students' checker puts in a crate: its source, its build, and its zip, which
/// may be older than the files that it was made from. Without those files, the zip is the work.
pub fn less_the_checkers(mut entries: Vec<Entry>, expected: &Expected) -> Vec<Entry> {
    let files: HashSet<&str> =
        entries.iter().filter(|entry| entry.is_file()).map(|entry| &*entry.path).collect();
    let is_a_copy = |zip: &&&str| {
        let is_beside = |path| files.contains(&*format!("{}{path}", file_name::folder(zip)));
        file_name::of(zip) == hand_in::ZIP && expected.paths().any(is_beside)
    };
    let copies: HashSet<String> =
        files.iter().filter(is_a_copy).map(|zip| zip.to_string()).collect();
    let folders = [hand_in::FOLDER, hand_in::BUILD_FOLDER].map(|folder| format!("/{folder}/"));
    // An archive may list `target/` too. Whatever else is in that has entries of its own.
    let build = format!("/{}", hand_in::BUILD_FOLDER);
    let builds = entries.iter().map(|entry| format!("/{}", entry.path));
    let round_a_build: HashSet<String> = builds
        .filter(|path| path.ends_with(&build))
        .map(|path| file_name::folder(&path).to_string())
        .collect();
    entries.retain(|entry| {
        let path = format!("/{}/", entry.path);
        let is_the_checkers =
            folders.iter().any(|folder| path.contains(folder)) || round_a_build.contains(&path);
        matches!(entry.content, Content::Escaping)
            || !(is_the_checkers || copies.contains(&entry.path))
    });
    entries
}

/// The folder or file of compiled output that `entry` is, or lies in.
pub fn artifact(entry: &Entry, expected: &Expected) -> Option<String> {
    let ending = extension(entry.name());
    let parts: Vec<&str> = entry.parts().collect();
    if let Some(level) = parts.iter().position(|&part| part == "target") {
        // A student may call a module `target`, or keep their work in a folder of that name.
        let is_work = if expected.may_add_modules {
            parts[..level].contains(&"src") && (ending == "rs" || !entry.is_file())
        } else {
            expected.is_named_as_source(&entry.path)
        };
        if !is_work {
            return Some(parts[..=level].join("/") + "/");
        }
    }
    let is_a_program = || entry.read(4).is_ok_and(|start| PROGRAM_OPENINGS.contains(&&start[..]));
    let is_built =
        COMPILED_EXTENSIONS.contains(&ending.as_str()) || (ending != "rs" && is_a_program());
    (entry.is_file() && is_built).then(|| entry.path.clone())
}

/// An archive of a kind that the grader does not open.
pub fn is_other_archive(name: &str) -> bool {
    ["rar", "7z", "gz", "bz2", "xz", "zst"].contains(&extension(name).as_str())
        && !file_name::is_archive(name)
}
