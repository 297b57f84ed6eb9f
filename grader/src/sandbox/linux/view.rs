//! Which of this computer's files a job sees, whichever guard shows them to it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};

use crate::sandbox::Job;

/// The system's programs, libraries and headers. People keep their own files in the rest of `/usr`.
#[rustfmt::skip]
pub const SYSTEM_FOLDERS: &[&str] = &[
    "/bin", "/sbin", "/lib", "/lib64", "/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib64",
    "/usr/libexec", "/usr/include", "/usr/share", "/nix/store",
    "/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime",
];

pub const PATH: &str = "/usr/bin:/bin:/usr/sbin:/sbin";

/// Each with its minor number. The major one is 1.
pub const DEVICES: [(&str, u32); 5] =
    [("/dev/null", 3), ("/dev/zero", 5), ("/dev/full", 7), ("/dev/random", 8), ("/dev/urandom", 9)];

/// In a private file tree, this is the job's temporary folder and its home.
pub const TEMPORARY: &str = "/tmp";

/// A toolchain may be installed straight into one of these, among much else.
const PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];

pub static SYSTEM: LazyLock<RealPaths> =
    LazyLock::new(|| RealPaths::of(SYSTEM_FOLDERS.iter().map(PathBuf::from), &[]));

/// Files and folders, and the other names by which they were asked for.
#[derive(Default)]
pub struct RealPaths {
    /// None has a link in its path, or lies in another.
    pub real: Vec<PathBuf>,
    /// Each other name, and the real path that it leads to.
    pub links: BTreeMap<PathBuf, PathBuf>,
}

impl RealPaths {
    /// Leaves out what does not exist, and what lies in something that is `shown` anyway.
    fn of(paths: impl Iterator<Item = PathBuf>, shown: &[&Path]) -> Self {
        let named: BTreeMap<PathBuf, PathBuf> =
            paths.filter_map(|path| Some((path.clone(), fs::canonicalize(path).ok()?))).collect();
        let is_shown = |path: &Path| shown.iter().any(|folder| path.starts_with(folder));
        let mut places = Self::default();
        // In this order, a folder comes just before what it holds.
        for real in named.values().collect::<BTreeSet<_>>() {
            if !is_shown(real) && !places.real.last().is_some_and(|last| real.starts_with(last)) {
                places.real.push(real.clone());
            }
        }
        for (name, real) in named {
            let is_plain =
                name.is_absolute() && name.components().all(|part| part != Component::ParentDir);
            if is_plain && !is_shown(&name) && !places.paths().any(|other| name.starts_with(other))
            {
                places.links.insert(name, real);
            }
        }
        places
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.real.iter().chain(self.links.keys()).map(PathBuf::as_path)
    }
}

/// What one job sees besides [`SYSTEM`].
pub struct View {
    /// The real path of the folder that it may write in.
    pub folder: PathBuf,
    pub readable: RealPaths,
}

impl View {
    pub fn of(job: &Job) -> Result<Self> {
        let folder = job.folder.canonicalize();
        let folder = folder.with_context(|| format!("cannot open {}", job.folder.display()))?;
        let parts = |path: &PathBuf| match PREFIXES.iter().any(|prefix| path == Path::new(prefix)) {
            true => ["bin", "lib", "libexec"].map(|part| path.join(part)).to_vec(),
            false => vec![path.clone()],
        };
        let paths = job.readable.iter().flat_map(parts).chain([job.folder.to_path_buf()]);
        let shown: Vec<&Path> = SYSTEM.paths().chain([&*folder]).collect();
        let readable = RealPaths::of(paths, &shown);
        Ok(Self { folder, readable })
    }

    /// Whether the job can read what is at this real path.
    pub fn shows(&self, real: &Path) -> bool {
        let mut shown = SYSTEM.real.iter().chain(&self.readable.real).chain([&self.folder]);
        shown.any(|place| real.starts_with(place))
    }

    /// The links of a private file tree, each with its target.
    pub fn links(&self) -> Vec<(&Path, &Path)> {
        let is_free = |name: &&Path| {
            !self
                .readable
                .paths()
                .chain([&*self.folder])
                .any(|path| path.starts_with(name) || name.starts_with(path))
        };
        let temporary = ["/var/tmp", "/dev/shm"].map(Path::new).into_iter().filter(is_free);
        let named = SYSTEM.links.iter().chain(&self.readable.links);
        let named = named.map(|(name, real)| (name.as_path(), real.as_path()));
        named.chain(temporary.map(|name| (name, Path::new(TEMPORARY)))).collect()
    }
}

/// The files that a private tree has in place of the computer's own.
pub fn made_up_files(user: u32) -> [(&'static str, String); 4] {
    [
        ("/etc/passwd", format!("student:x:{user}:{user}::{TEMPORARY}:/bin/sh\n")),
        ("/etc/group", format!("student:x:{user}:\n")),
        ("/etc/hosts", "127.0.0.1 localhost\n::1 localhost\n".into()),
        ("/etc/nsswitch.conf", "passwd: files\ngroup: files\nhosts: files\n".into()),
    ]
}

/// Where `path` is in the tree that begins at `root`.
pub fn below(root: &Path, path: impl AsRef<Path>) -> PathBuf {
    root.join(path.as_ref().strip_prefix("/").unwrap_or(path.as_ref()))
}
