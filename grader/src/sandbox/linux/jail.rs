//! A private file tree for root where nothing can be mounted: a folder to `chroot` into.
//!
//! A jail holds hard links to the system's files, and is kept from run to run. One job has it at a
//! time. That job's folder is moved in, what it may read is linked in, and all else is shut.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rustix::fs::{CWD, FileType, Mode};
use walkdir::WalkDir;

use super::view::{self, DEVICES, SYSTEM, TEMPORARY, View, below};
use super::{folder, mirror, user};
use crate::common::files;
use crate::sandbox::Job;

/// Unlike `/tmp`, this outlasts a restart, and is seldom on another file system than `/usr`.
const JAILS: &str = "/var/tmp/grader-jails";

/// In a container a link costs a copy, so a package that is larger than this is left out.
const MOST_BYTES_OF_A_PACKAGE: u64 = 100 << 20;
const MOST_FILES_OF_A_PACKAGE: usize = 4000;

pub struct Jail {
    pub root: PathBuf,
    pub user: u32,
    _lock: File,
}

impl Jail {
    /// The first jail that no job has, of this grader or of another.
    pub fn take() -> Result<Self> {
        let jails = Path::new(JAILS);
        files::create_folder(files::folder_of(jails))?;
        let _ = fs::DirBuilder::new().mode(0o700).create(jails);
        let is_private = |found: fs::Metadata| {
            found.is_dir() && user::is_ours(&found) && found.mode() & 0o077 == 0
        };
        ensure!(
            jails.symlink_metadata().is_ok_and(is_private),
            "{JAILS} is not a folder of root's alone"
        );
        let jails = jails.canonicalize()?;
        for number in 0..user::JAILS {
            let root = jails.join(number.to_string());
            let lock = File::create(root.with_extension("lock"))?;
            if lock.try_lock().is_ok() {
                let jail = Self { root, user: user::of_jail(number), _lock: lock };
                jail.install().with_context(|| format!("cannot fill {}", jail.root.display()))?;
                return Ok(jail);
            }
        }
        bail!("too many jobs at once")
    }

    pub fn inside(&self, path: impl AsRef<Path>) -> PathBuf {
        below(&self.root, path)
    }

    /// Brings the system's files up to date, if any package has changed since the last time.
    fn install(&self) -> Result<()> {
        let dated = |path: &PathBuf| {
            format!("{} {}\n", path.display(), path.metadata().map_or(0, |found| found.mtime()))
        };
        let state: String = SYSTEM.real.iter().map(dated).collect();
        let stamp = self.root.with_extension("state");
        if self.root.exists() && fs::read_to_string(&stamp).is_ok_and(|last| last == state) {
            return Ok(());
        }
        for path in &SYSTEM.real {
            files::create_folder(files::folder_of(&self.inside(path)))?;
            mirror::update(path, &self.inside(path), &is_left_out)?;
        }
        for folder in ["/dev", "/etc", "/proc/self", TEMPORARY] {
            files::create_folder(&self.inside(folder))?;
        }
        for (path, minor) in DEVICES {
            let (path, device) = (self.inside(path), rustix::fs::makedev(1, minor));
            mirror::delete(&path)?;
            rustix::fs::mknodat(CWD, &path, FileType::CharacterDevice, Mode::empty(), device)
                .context("cannot make a device")?;
            files::set_mode(&path, 0o666)?;
        }
        for (path, text) in view::made_up_files(self.user) {
            files::write(&self.inside(path), text)?;
            files::set_mode(&self.inside(path), 0o644)?;
        }
        files::write(&stamp, state)
    }

    /// Shows the job its `view` and nothing else, but for its folder.
    pub fn furnish(&self, view: &View, job: &Job) -> io::Result<()> {
        // There is no real `/proc`. The broker or the tracer tells each process its own program.
        let program = job.start_in.join(&job.program);
        let mut links = view.links();
        links.extend([
            (Path::new("/proc/self/exe"), &*program),
            (Path::new("/proc/self/cwd"), &job.start_in),
        ]);

        let fixed = DEVICES
            .iter()
            .map(|(path, _)| *path)
            .chain(view::made_up_files(0).map(|(path, _)| path));
        let real = SYSTEM.real.iter().chain(&view.readable.real).map(PathBuf::as_path);
        let kept: Vec<&Path> = fixed.map(Path::new).chain(real).collect();
        let made: Vec<&Path> = links.iter().map(|(path, _)| *path).chain([&*view.folder]).collect();
        self.clear_the_way(Path::new("/"), &kept, &made)?;

        for path in &view.readable.real {
            self.make_way_to(path)?;
            mirror::update(path, &self.inside(path), &|path| path == view.folder)?;
        }
        for (path, target) in links {
            self.make_way_to(path)?;
            symlink(target, self.inside(path))?;
        }
        self.make_way_to(&view.folder)
    }

    /// Opens the folders that lead to what is `kept` or is to be `made`, and shuts or removes all
    /// that earlier jobs had beside them.
    fn clear_the_way(&self, folder: &Path, kept: &[&Path], made: &[&Path]) -> io::Result<()> {
        let mode = if folder == Path::new(TEMPORARY) { 0o1777 } else { 0o711 };
        fs::set_permissions(self.inside(folder), Permissions::from_mode(mode))?;
        for entry in fs::read_dir(self.inside(folder))? {
            let entry = entry?;
            let (path, found) = (folder.join(entry.file_name()), entry.metadata()?);
            let is_ours = user::is_ours(&found);
            if is_ours && kept.contains(&&*path) {
                continue;
            }
            let may_stay = is_ours && found.is_dir() && !made.contains(&&*path);
            let is_on_the_way = path == Path::new(TEMPORARY)
                || kept.iter().chain(made).any(|wanted| wanted.starts_with(&path));
            if may_stay && is_on_the_way {
                self.clear_the_way(&path, kept, made)?;
            } else if may_stay && path.exists() {
                fs::set_permissions(entry.path(), Permissions::from_mode(0o700))?;
            } else {
                folder::remove(&entry.path());
                if entry.path().symlink_metadata().is_ok() {
                    return Err(io::Error::other(format!(
                        "cannot remove {}",
                        entry.path().display()
                    )));
                }
            }
        }
        Ok(())
    }

    fn make_way_to(&self, path: &Path) -> io::Result<()> {
        let Some(parent) = path.parent().filter(|parent| !self.inside(parent).exists()) else {
            return Ok(());
        };
        self.make_way_to(parent)?;
        fs::create_dir(self.inside(parent))?;
        fs::set_permissions(self.inside(parent), Permissions::from_mode(0o711))
    }

    /// Removes the job's temporary files, and the links to those of its `cell`.
    pub fn empty(&self, cell: &Path) {
        folder::remove(&self.inside(cell));
        for entry in fs::read_dir(self.inside(TEMPORARY)).into_iter().flatten().flatten() {
            if entry.metadata().is_ok_and(|found| !user::is_ours(&found)) {
                folder::remove(&entry.path());
            }
        }
    }
}

/// Whether this is the folder of a large package that neither links programs nor starts them.
fn is_left_out(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_a_package =
        ["/usr/lib", "/usr/share"].iter().any(|folder| path.parent() == Some(Path::new(folder)));
    let is_needed =
        ["gcc", "-linux-", "llvm", "clang", "rust"].iter().any(|part| name.contains(part));
    if !is_a_package || is_needed || !path.is_dir() {
        return false;
    }
    let mut bytes = 0;
    WalkDir::new(path).into_iter().flatten().enumerate().any(|(files, entry)| {
        bytes += entry.metadata().map_or(0, |found| found.len());
        files > MOST_FILES_OF_A_PACKAGE || bytes > MOST_BYTES_OF_A_PACKAGE
    })
}
