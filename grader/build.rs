//! Builds the grader's own package into it, and fingerprints the part that gathers evidence.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use sha2::{Digest, Sha256};

/// Everything that the grader needs in order to be built again, on Gradescope or in a container.
const PACKAGE: [&str; 8] =
    ["Cargo.toml", "LICENSE", "build.rs", "src", "harness", "checker", "assets", "assignments"];

/// A change to one of these could change what is found about a submission. One to a page cannot.
const ENGINE: [&str; 8] = [
    "Cargo.lock",
    "harness/",
    "src/assignment/",
    "src/common/",
    "src/evidence/",
    "src/rust/",
    "src/sandbox/",
    "src/source/",
];

fn main() -> io::Result<()> {
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("cargo sets this"));
    let here = folder("CARGO_MANIFEST_DIR");

    // In a package the lock file is here; in a checkout it is the workspace's.
    let lock = ["Cargo.lock", "../Cargo.lock"]
        .map(|path| here.join(path))
        .into_iter()
        .find(|path| path.exists());
    let own = PACKAGE.map(|name| (name, here.join(name)));
    let mut files = Vec::new();
    for (name, path) in own.into_iter().chain(lock.map(|lock| ("Cargo.lock", lock))) {
        println!("cargo::rerun-if-changed={}", path.display());
        list(name.to_string(), &path, &mut files)?;
    }

    let (mut hasher, mut table) = (Sha256::new(), String::new());
    let mut whole = Sha256::new_with_prefix(env::var("PROFILE").unwrap_or_default());
    for (name, path) in files {
        let contents = fs::read(&path)?;
        whole.update(&contents);
        if ENGINE.iter().any(|part| name.starts_with(part)) {
            hasher.update(contents);
        }
        table += &format!("({name:?}, include_bytes!({:?})),\n", path.display().to_string());
    }
    println!("cargo::rustc-env=ENGINE_FINGERPRINT={}", hex::encode(hasher.finalize()));
    println!("cargo::rustc-env=PACKAGE_FINGERPRINT={}", hex::encode(whole.finalize()));
    println!("cargo::rustc-env=RUST_VERSION={}", rust_version()?);
    fs::write(folder("OUT_DIR").join("files.rs"), format!("&[{table}]"))
}

/// Such as `1.95.0`. A nightly or a beta gives `1`, which stands for the latest release.
fn rust_version() -> io::Result<String> {
    let rustc = env::var_os("RUSTC").expect("cargo sets this");
    let said = Command::new(rustc).arg("--version").output()?.stdout;
    let said = String::from_utf8_lossy(&said);
    Ok(said.split(' ').nth(1).filter(|version| !version.contains('-')).unwrap_or("1").into())
}

fn list(name: String, path: &Path, files: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    if let Some(target) = target_of_text_link(path) {
        println!("cargo::rerun-if-changed={}", target.display());
        return list(name, &target, files);
    } else if path.is_file() {
        files.push((name, path.to_path_buf()));
        return Ok(());
    }
    let mut children = fs::read_dir(path)?.collect::<io::Result<Vec<_>>>()?;
    children.sort_by_key(fs::DirEntry::file_name);
    // Editors and file managers leave hidden files.
    children.retain(|child| !child.file_name().to_string_lossy().starts_with('.'));
    children.iter().try_for_each(|child| {
        list(format!("{name}/{}", child.file_name().display()), &child.path(), files)
    })
}

/// The assignments and the checker link to the files that they share, and `cargo package` turns
/// the links into copies. Git on Windows checks a link out as a small file with the path in it.
fn target_of_text_link(path: &Path) -> Option<PathBuf> {
    let is_small = path.metadata().is_ok_and(|found| found.is_file() && found.len() < 200);
    let text = fs::read_to_string(path).ok().filter(|text| is_small && text.starts_with("../"))?;
    Some(path.parent()?.join(text)).filter(|target| target.exists())
}
