//! The C compiler that rustc links with, and the files that it needs when it is confined.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Looked in after the `PATH`, which may lead only to wrappers.
const USUAL_FOLDERS: [&str; 2] = ["/usr/bin", "/bin"];

#[derive(Clone)]
pub struct Linker {
    /// The compiler to use in place of `cc`, if that is a wrapper or is missing.
    pub instead_of_cc: Option<PathBuf>,
    /// The compiler, what it runs, and its own libraries.
    pub files: Vec<PathBuf>,
}

impl Linker {
    /// A wrapper such as ccache wants a cache, a server or other programs, and the sandbox has none.
    /// It adds nothing to linking, so the compiler behind it is used directly.
    pub fn find() -> Self {
        let folders: Vec<PathBuf> =
            path_folders().into_iter().chain(USUAL_FOLDERS.map(PathBuf::from)).collect();
        let mut compilers = ["cc", "gcc", "clang"]
            .into_iter()
            .flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
        let real = compilers.find(|path| cfg!(target_os = "linux") && is_a_real_compiler(path));

        let others =
            ["cc", "gcc", "clang", "ld", "ld.bfd", "sh", "bash"].into_iter().filter_map(on_path);
        let mut files: Vec<PathBuf> =
            others.chain(real.clone()).flat_map(fs::canonicalize).collect();
        let prefixes: Vec<PathBuf> =
            files.iter().filter_map(|tool| Some(tool.parent()?.parent()?.into())).collect();
        for prefix in prefixes {
            files.extend(["lib/gcc", "libexec/gcc", "lib/clang"].map(|part| prefix.join(part)));
        }
        files.sort();
        files.dedup();
        Self { instead_of_cc: real.filter(|real| Some(real) != on_path("cc").as_ref()), files }
    }

    /// The compiler that is used, if there is one.
    pub fn program(&self) -> Option<PathBuf> {
        self.instead_of_cc.clone().or_else(|| on_path("cc"))
    }

    /// What tells rustc of it, unless that is `cc`.
    pub fn option(&self) -> Option<String> {
        self.instead_of_cc.as_ref().map(|linker| format!("-Clinker={}", linker.display()))
    }
}

/// A link to gcc or clang is, and a script or a link to anything else is not.
fn is_a_real_compiler(path: &Path) -> bool {
    let Ok(file) = path.canonicalize() else { return false };
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let mut start = [0; 4];
    let is_a_program =
        fs::File::open(&file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *b"\x7fELF";
    // Nix's compilers are scripts that cannot be done without, and the sandbox allows for them.
    file.starts_with("/nix/store")
        || (is_a_program && (name.contains("gcc") || name.contains("clang")))
}

fn path_folders() -> Vec<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).filter(|folder| folder.is_absolute()).collect()
}

pub fn on_path(name: &str) -> Option<PathBuf> {
    let file = |folder: PathBuf| folder.join(format!("{name}{}", env::consts::EXE_SUFFIX));
    path_folders().into_iter().map(file).find(|path| path.is_file())
}
