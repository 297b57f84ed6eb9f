//! Finds the kit's files for `include_str!`, and lists and fingerprints the grader's own source.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use sha2::{Digest, Sha256};

fn main() -> io::Result<()> {
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("cargo sets this"));
    let here = folder("CARGO_MANIFEST_DIR");

    // `kit/` holds links to the top level, which `cargo package` turns into copies.
    // Git on Windows may check links out as small text files: then use the top level itself.
    let linked = here.join("kit");
    let kit = if linked.join("src").is_dir() { linked } else { here.join("..") };
    println!("cargo::rustc-env=KIT={}", kit.display());

    // In a package the lock file is here; in a checkout it is the workspace's.
    let lock = [here.join("Cargo.lock"), here.join("../Cargo.lock")]
        .into_iter()
        .find(|path| path.exists());
    let own = ["Cargo.toml", "build.rs", "src", "harness", "assets"]
        .map(|name| (name.to_string(), here.join(name)));
    let from_kit =
        ["src", "tests/public", "NOTICE"].map(|name| (format!("kit/{name}"), kit.join(name)));
    let mut files = Vec::new();
    for (name, path) in
        own.into_iter().chain(from_kit).chain(lock.map(|lock| ("Cargo.lock".to_string(), lock)))
    {
        println!("cargo::rerun-if-changed={}", path.display());
        list(name, &path, &mut files)?;
    }

    // Stored evidence is only reused by the very grader that gathered it.
    let (mut hasher, mut table) = (Sha256::new(), String::new());
    for (name, path) in files {
        hasher.update(fs::read(&path)?);
        table += &format!("({name:?}, include_str!({:?})),\n", path.display().to_string());
    }
    println!("cargo::rustc-env=GRADER_FINGERPRINT={}", hex::encode(hasher.finalize()));
    fs::write(folder("OUT_DIR").join("files.rs"), format!("&[{table}]"))
}

fn list(name: String, path: &Path, files: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    if path.is_file() {
        files.push((name, path.to_path_buf()));
        return Ok(());
    }
    let mut children = fs::read_dir(path)?.collect::<io::Result<Vec<_>>>()?;
    children.sort_by_key(fs::DirEntry::file_name);
    // Editors and file managers leave hidden files that are not text.
    children.retain(|child| !child.file_name().to_string_lossy().starts_with('.'));
    children.iter().try_for_each(|child| {
        list(format!("{name}/{}", child.file_name().display()), &child.path(), files)
    })
}
