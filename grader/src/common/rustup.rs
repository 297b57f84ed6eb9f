//! Starts rustc or cargo as a person would in an assignment's folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use super::{files, text};

/// Where both exist, rustup reads the first.
const TOOLCHAIN_FILES: [&str; 2] = ["rust-toolchain", "rust-toolchain.toml"];

/// The file that says which Rust the crate in `folder` is built with, if one does.
pub fn toolchain_file(folder: &Path) -> Option<PathBuf> {
    let mut files =
        folder.ancestors().flat_map(|above| TOOLCHAIN_FILES.map(|name| above.join(name)));
    files.find(|file| file.is_file())
}

/// Whether `RUSTUP_TOOLCHAIN` is only there because the grader was itself started by cargo.
/// If a person has set it, it beats the file, as it does for cargo.
fn is_left_over(folder: &Path) -> bool {
    env::var_os("CARGO_MANIFEST_DIR").is_some() && toolchain_file(folder).is_some()
}

/// The Rust that a person has chosen with `RUSTUP_TOOLCHAIN`.
pub fn chosen() -> Option<String> {
    let name = env::var("RUSTUP_TOOLCHAIN").ok().filter(|name| !name.is_empty());
    name.filter(|_| env::var_os("CARGO_MANIFEST_DIR").is_none())
}

/// rustup, if it is installed, chooses the Rust for `folder`.
pub fn command(program: impl AsRef<OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).stdin(Stdio::null()).env("CARGO_TERM_COLOR", "never");
    if is_left_over(folder) {
        command.env_remove("RUSTUP_TOOLCHAIN");
    }
    command
}

/// What to do when rustup `said` this, if the cause is the assignment's choice of Rust.
pub fn remedy(folder: &Path, said: &str) -> Option<String> {
    let file = toolchain_file(folder).filter(|_| said.contains("toolchain"))?;
    Some(format!(
        "{} asks for a Rust that cannot be used here. Run `rustup toolchain install` in its folder, \
         or set RUSTUP_TOOLCHAIN=stable to mark with another.",
        file.display()
    ))
}

/// Where cargo keeps what it has fetched, and its user's own settings.
pub fn cargo_home() -> Option<PathBuf> {
    let chosen = env::var_os("CARGO_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    std::path::absolute(chosen.or_else(|| Some(dirs::home_dir()?.join(".cargo")))?).ok()
}

/// The folders in which cargo's settings are the user's own, and no course's. They are in full.
pub fn personal_folders() -> Vec<PathBuf> {
    let folders = [cargo_home(), dirs::home_dir().map(|home| home.join(".cargo"))];
    folders.iter().flatten().map(|folder| files::in_full(folder)).collect()
}

/// Those of the user's own settings that say where crates come from, with no token.
pub fn mirrors() -> toml::Table {
    let Some(home) = cargo_home() else { return toml::Table::new() };
    let personal = ["config", "config.toml"].iter().find_map(|name| fs::read(home.join(name)).ok());
    let mut settings: toml::Table =
        text::decode_lines(&personal.unwrap_or_default()).parse().unwrap_or_default();
    settings.retain(|key, _| ["source", "registries"].contains(&key));
    let entries = settings.iter_mut().filter_map(|(_, entries)| entries.as_table_mut()).flatten();
    for entry in entries.filter_map(|(_, entry)| entry.as_table_mut()) {
        entry.retain(|key, _| !["token", "credential-provider"].contains(&key));
        if let Some(toml::Value::String(path)) = entry.get_mut("directory") {
            *path = files::folder_of(&home).join(&path).display().to_string();
        }
    }
    settings
}
