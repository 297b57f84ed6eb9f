//! A private file tree and network, made of namespaces and mounts.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{CStr, CString};
use std::fs::{self, Permissions};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::mount::{self, MountFlags, MountPropagationFlags};
use rustix::net::{AddressFamily, SocketType};
use walkdir::WalkDir;

use super::view::{self, DEVICES, SYSTEM, TEMPORARY, View, below};
use super::{mirror, user};
use crate::common::digest;
use crate::sandbox::Cell;

/// The id that a job has in a user namespace. With 0 it would have every power there.
const USER_INSIDE: u32 = 1000;

const STANDARD_FILES: [(&str, &str); 4] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
];

/// One thing that the first process in the namespaces does to furnish them.
pub enum MountStep {
    /// Keeps the mounts that follow from showing outside, and mounts an empty root here.
    Root(CString),
    Folder(CString),
    File(CString, String),
    Link {
        path: CString,
        target: CString,
    },
    Bind {
        path: CString,
        source: CString,
    },
    ReadOnly(CString),
    /// Makes the root itself read-only, and not what is mounted in it.
    Seal(CString),
    Proc(CString),
    Loopback,
}

pub fn c_path(path: impl AsRef<Path>) -> Result<CString> {
    Ok(CString::new(path.as_ref().as_os_str().as_bytes())?)
}

/// The steps that build a job's tree at `root`. Without a `user` of its own, it is in a user namespace.
pub fn plan(
    view: &View,
    cell: &Cell,
    root: &Path,
    temporary: &Path,
    user: Option<u32>,
) -> Result<Vec<MountStep>> {
    let mut plan = LaunchPlan { root, steps: Vec::new(), folders: BTreeSet::from(["/".into()]) };
    if user.is_none() {
        let group = rustix::process::getegid().as_raw();
        plan.steps.extend([
            MountStep::File(c"/proc/self/setgroups".into(), "deny".into()),
            MountStep::File(
                c"/proc/self/uid_map".into(),
                format!("{USER_INSIDE} {} 1", user::ours()),
            ),
            MountStep::File(c"/proc/self/gid_map".into(), format!("{USER_INSIDE} {group} 1")),
        ]);
    }
    plan.steps.push(MountStep::Root(c_path(root)?));
    plan.bind(Path::new(TEMPORARY), temporary)?;
    for (path, text) in view::made_up_files(user.unwrap_or(USER_INSIDE)) {
        let path = plan.place(Path::new(path))?;
        plan.steps.push(MountStep::File(path, text));
    }
    let standard = STANDARD_FILES.map(|(path, target)| (Path::new(path), Path::new(target)));
    for (path, target) in view.links().into_iter().chain(standard) {
        let path = plan.place(path)?;
        plan.steps.push(MountStep::Link { path, target: c_path(target)? });
    }
    let devices = DEVICES.iter().map(|(path, _)| Path::new(path)).filter(|path| path.exists());
    for path in SYSTEM.real.iter().map(PathBuf::as_path).chain(devices) {
        plan.show(path, path)?;
    }
    for path in &view.readable.real {
        match user {
            Some(_) => plan.show_to_another_user(path, cell, &view.folder),
            None => plan.show(path, path),
        }
        .with_context(|| format!("cannot share {}", path.display()))?;
    }
    plan.bind(&view.folder, &view.folder)?;
    plan.folder(Path::new("/proc"))?;
    plan.steps
        .extend([MountStep::Proc(c_path(below(root, "/proc"))?), MountStep::Seal(c_path(root)?)]);
    Ok(plan.steps)
}

struct LaunchPlan<'a> {
    root: &'a Path,
    steps: Vec<MountStep>,
    /// Those that the steps so far will have made.
    folders: BTreeSet<PathBuf>,
}

impl LaunchPlan<'_> {
    fn folder(&mut self, path: &Path) -> Result<()> {
        if self.folders.insert(path.to_path_buf()) {
            let place = self.place(path)?;
            self.steps.push(MountStep::Folder(place));
        }
        Ok(())
    }

    /// Where `path` will be, once the folders above it are made.
    fn place(&mut self, path: &Path) -> Result<CString> {
        path.parent().map(|parent| self.folder(parent)).transpose()?;
        c_path(below(self.root, path))
    }

    fn bind(&mut self, path: &Path, source: &Path) -> Result<CString> {
        let place = self.place(path)?;
        if source.is_dir() {
            self.folder(path)?;
        } else {
            self.steps.push(MountStep::File(place.clone(), String::new()));
        }
        self.steps.push(MountStep::Bind { path: place.clone(), source: c_path(source)? });
        Ok(place)
    }

    fn show(&mut self, path: &Path, source: &Path) -> Result<()> {
        let place = self.bind(path, source)?;
        self.steps.push(MountStep::ReadOnly(place));
        Ok(())
    }

    /// What is closed to other users is opened if it is the run's own, and otherwise copied.
    fn show_to_another_user(&mut self, path: &Path, cell: &Cell, folder: &Path) -> Result<()> {
        static COPYING: Mutex<()> = Mutex::new(());
        let workspace = cell.workspace().path();
        let found = path.metadata()?;
        if path.starts_with(cell.path())
            || (path.starts_with(workspace)
                && !(mirror::is_open(&found) && holds_only_open_files(path)?))
        {
            for (path, found) in closed_files(path, folder) {
                fs::set_permissions(path, Permissions::from_mode(mirror::open_mode(&found)))?;
            }
            return self.show(path, path);
        }
        if holds_only_open_files(path)? {
            if mirror::is_open(&found) {
                return self.show(path, path);
            } else if found.is_dir() {
                return self.show_contents(path);
            }
        }
        let copy = workspace.join(format!("copy-{}", digest::name(&[path.as_os_str().as_bytes()])));
        let _alone = COPYING.lock().unwrap();
        mirror::update(path, &copy, &|_| false)?;
        self.show(path, &copy)
    }

    fn show_contents(&mut self, folder: &Path) -> Result<()> {
        self.folder(folder)?;
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if let Ok(target) = fs::read_link(&path) {
                let path = self.place(&path)?;
                self.steps.push(MountStep::Link { path, target: c_path(target)? });
            } else {
                self.show(&path, &path)?;
            }
        }
        Ok(())
    }
}

/// What other users cannot read, at or below `top` and outside `except`.
fn closed_files(top: &Path, except: &Path) -> impl Iterator<Item = (PathBuf, fs::Metadata)> {
    let is_wanted = move |path: &Path| path != except && !mirror::is_a_manual(path);
    let entries = WalkDir::new(top).into_iter().filter_entry(move |entry| is_wanted(entry.path()));
    let found = entries.flatten().filter_map(|entry| {
        Some((entry.path().to_path_buf(), entry.path().symlink_metadata().ok()?))
    });
    found.filter(|(_, found)| !mirror::is_open(found))
}

/// A toolchain is given to every job, so a good answer stands until the folder changes.
fn holds_only_open_files(top: &Path) -> Result<bool> {
    static OPEN: Mutex<BTreeMap<PathBuf, (i64, i64)>> = Mutex::new(BTreeMap::new());
    let changed = top.metadata().map(|found| (found.ctime(), found.ctime_nsec()))?;
    if OPEN.lock().unwrap().get(top) == Some(&changed) {
        return Ok(true);
    }
    let is_open = closed_files(top, Path::new("")).all(|(path, _)| path == top);
    if is_open {
        OPEN.lock().unwrap().insert(top.to_path_buf(), changed);
    }
    Ok(is_open)
}

impl MountStep {
    /// What to name if it fails.
    pub fn subject(&self) -> &CStr {
        match self {
            Self::Root(_) | Self::Seal(_) => c"mounting a private root",
            Self::Proc(_) => c"mounting /proc",
            Self::Loopback => c"starting the loopback network",
            Self::Bind { source: path, .. }
            | Self::Folder(path)
            | Self::File(path, _)
            | Self::Link { path, .. }
            | Self::ReadOnly(path) => path,
        }
    }

    /// Makes only bare system calls.
    pub fn take(&self) -> Result<(), Errno> {
        let harmless = MountFlags::NOSUID | MountFlags::NODEV;
        match self {
            Self::Root(path) => {
                mount::mount_change(
                    c"/",
                    MountPropagationFlags::PRIVATE | MountPropagationFlags::REC,
                )?;
                mount::mount(c"tmpfs", &**path, c"tmpfs", harmless, c"mode=755")
            }
            Self::Folder(path) => match rustix::fs::mkdir(&**path, Mode::from(0o755)) {
                Err(Errno::EXIST) => Ok(()),
                made => made,
            },
            Self::File(path, text) => {
                let file =
                    rustix::fs::open(&**path, OFlags::WRONLY | OFlags::CREATE, Mode::from(0o644))?;
                rustix::io::write(file, text.as_bytes()).map(drop)
            }
            Self::Link { path, target } => rustix::fs::symlink(&**target, &**path),
            Self::Bind { path, source } => mount::mount_bind_recursive(&**source, &**path),
            Self::ReadOnly(path) => make_all_read_only(path).or_else(|_| make_read_only(path)),
            Self::Seal(path) => make_read_only(path),
            Self::Proc(path) => {
                // This hides the first process, which has the grader's command line.
                let flags = harmless | MountFlags::NOEXEC | MountFlags::RDONLY;
                let with = |hiding: &CStr| mount::mount(c"proc", &**path, c"proc", flags, hiding);
                with(c"hidepid=ptraceable").or_else(|_| with(c"hidepid=2"))
            }
            Self::Loopback => start_loopback(),
        }
    }
}

/// With any mounts below it. This takes Linux 5.12.
fn make_all_read_only(path: &CStr) -> Result<(), Errno> {
    const READ_ONLY_AND_NO_SETUID: u64 = 3;
    let change = [READ_ONLY_AND_NO_SETUID, 0, 0, 0];
    // SAFETY: the path ends with a null, and the array has the layout of `mount_attr`.
    checked(unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            path.as_ptr(),
            libc::AT_RECURSIVE,
            change.as_ptr(),
            size_of_val(&change),
        )
    })
}

/// In a user namespace, the restrictions that a mount already has must be repeated.
fn make_read_only(path: &CStr) -> Result<(), Errno> {
    let present = MountFlags::from_bits_truncate(rustix::fs::statvfs(path)?.f_flag.bits() as u32);
    let kept = present & (MountFlags::NODEV | MountFlags::NOEXEC);
    mount::mount_remount(
        path,
        kept | MountFlags::BIND | MountFlags::RDONLY | MountFlags::NOSUID,
        c"",
    )
}

fn start_loopback() -> Result<(), Errno> {
    let socket = rustix::net::socket(AddressFamily::INET, SocketType::DGRAM, None)?;
    // SAFETY: zeros are a valid `ifreq`, which the call only reads.
    unsafe {
        let mut request: libc::ifreq = std::mem::zeroed();
        request.ifr_name[..2].copy_from_slice(&[b'l' as _, b'o' as _]);
        request.ifr_ifru.ifru_flags = libc::IFF_UP as _;
        match checked(libc::ioctl(socket.as_raw_fd(), libc::SIOCSIFFLAGS as _, &raw const request))
        {
            // gVisor has no such request, and its loopback is up from the start.
            Err(Errno::NOTTY | Errno::OPNOTSUPP) => Ok(()),
            started => started,
        }
    }
}

/// The error of a call through `libc`.
pub fn checked(result: impl Into<libc::c_long>) -> Result<(), Errno> {
    if result.into() >= 0 {
        return Ok(());
    }
    Err(Errno::from_io_error(&std::io::Error::last_os_error()).unwrap_or(Errno::IO))
}
