//! Answers the system calls that the filter cannot judge by their numbers alone.
//!
//! A job can change its memory after we have read it. So a call is let through only on the strength
//! of its plain arguments, and one that names a file is carried out here.

use std::collections::HashSet;
use std::ffi::{OsStr, c_long};
use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use libc::{AT_FDCWD, AT_SYMLINK_NOFOLLOW};
use rustix::fs::{AtFlags, CWD, Mode, OFlags, Timespec, Timestamps};

use super::calls::{CHMOD_WITH_FLAGS, ON_A_PROCESS, READING_A_LINK};
use super::{measure, user};
use crate::sandbox::Lack;

pub struct Broker {
    /// The process from which all of the job's descend.
    pub keeper: u32,
    pub writable: Vec<PathBuf>,
    /// Its root and its user, if it is in a jail.
    pub jail: Option<(PathBuf, u32)>,
    pub has_network: bool,
    pub used_network: bool,
    pub lack: Option<Lack>,
    /// The sockets that it has been given and that lead nowhere, as `/proc` names them.
    pub dead_sockets: HashSet<PathBuf>,
}

enum Answer {
    /// The kernel carries the call out.
    Proceed,
    Return(i64),
}

/// One call, whose thread is waiting.
struct Call<'a> {
    listener: BorrowedFd<'a>,
    id: u64,
    thread: u32,
    number: c_long,
    arguments: [u64; 6],
}

fn error(number: i32) -> io::Error {
    io::Error::from_raw_os_error(number)
}

/// # Safety
///
/// `record` must be of the type that `request` takes.
unsafe fn ask<T>(listener: BorrowedFd, request: libc::Ioctl, record: &mut T) -> io::Result<i32> {
    // SAFETY: as the caller promises.
    let result = unsafe { libc::ioctl(listener.as_raw_fd(), request, std::ptr::from_mut(record)) };
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

impl Broker {
    /// Answers one call. Its thread may be killed at any moment, and then needs no answer.
    pub fn serve(&mut self, listener: &OwnedFd) {
        let listener = listener.as_fd();
        // SAFETY: the record is plain numbers, and the kernel wants them to be zeros.
        let mut asked: libc::seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: this is the request's record.
        if unsafe { ask(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &mut asked) }.is_err() {
            return;
        }
        let (id, number, arguments) = (asked.id, asked.data.nr.into(), asked.data.args);
        let mut reply = libc::seccomp_notif_resp { id, val: 0, error: 0, flags: 0 };
        match self.answer(&Call { listener, id, thread: asked.pid, number, arguments }) {
            Ok(Answer::Proceed) => reply.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Ok(Answer::Return(value)) => reply.val = value,
            Err(error) => reply.error = -error.raw_os_error().unwrap_or(libc::EPERM),
        }
        // SAFETY: this is the request's record.
        let _ = unsafe { ask(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &mut reply) };
    }

    fn answer(&mut self, call: &Call) -> io::Result<Answer> {
        match call.number {
            libc::SYS_socket if self.has_network => {
                self.used_network = true;
                Ok(Answer::Proceed)
            }
            libc::SYS_socket => {
                // What it does next with the socket shows what it wanted a network for. This one is
                // joined to another that is closed, so it can never be connected.
                let (socket, _) = UnixStream::pair()?;
                self.dead_sockets
                    .insert(fs::read_link(format!("/proc/self/fd/{}", socket.as_raw_fd()))?);
                call.give(socket.as_fd())
            }
            libc::SYS_bind | libc::SYS_connect if !self.is_on_dead_socket(call) => {
                Ok(Answer::Proceed)
            }
            // Nothing of its own is listening, so this could only lead outside.
            libc::SYS_connect => Err(error(libc::ECONNREFUSED)),
            libc::SYS_bind | libc::SYS_socketpair => self.lacks(Lack::Network, libc::ENETDOWN),
            number if ON_A_PROCESS.contains(&number) => self.judge_target(call),
            number if READING_A_LINK.contains(&number) => {
                Ok(user::acting_as(self.user(), || self.name_program(call))
                    .unwrap_or(Answer::Proceed))
            }
            number => match call.change() {
                Some((file, change)) => {
                    self.carry_out(call, file, change).map(|()| Answer::Return(0))
                }
                None => self.lacks(Lack::Call(number as u32), libc::ENOSYS),
            },
        }
    }

    fn user(&self) -> Option<u32> {
        self.jail.as_ref().map(|(_, user)| *user)
    }

    fn is_on_dead_socket(&self, call: &Call) -> bool {
        let socket = call.own(&format!("fd/{}", call.arguments[0] as i32));
        user::acting_as(self.user(), || fs::read_link(socket))
            .is_ok_and(|name| self.dead_sockets.contains(&name))
    }

    fn lacks(&mut self, lack: Lack, number: i32) -> io::Result<Answer> {
        self.lack.get_or_insert(lack);
        Err(error(number))
    }

    /// A job may signal and adjust only its own processes. A negative number is a group of them.
    fn judge_target(&self, call: &Call) -> io::Result<Answer> {
        let target = call.arguments[0] as i32;
        let is_its_own = match target {
            1.. => measure::descends_from(target.unsigned_abs(), self.keeper),
            _ => measure::has_group(self.keeper, target.unsigned_abs()),
        };
        if is_its_own { Ok(Answer::Proceed) } else { Err(error(libc::ESRCH)) }
    }

    /// A jail has no `/proc`, and programs find their libraries through `/proc/self/exe`.
    fn name_program(&self, call: &Call) -> Option<Answer> {
        let arguments = &call.arguments[usize::from(call.number == libc::SYS_readlinkat)..];
        let memory = call.memory().ok()?;
        if read_path(&memory, arguments[0]).ok()? != Path::new("/proc/self/exe") {
            return None;
        }
        let program = fs::read_link(call.own("exe")).ok()?;
        let program = Path::new("/").join(program.strip_prefix(&self.jail.as_ref()?.0).ok()?);
        let name = program.as_os_str().as_bytes();
        let name = &name[..name.len().min(arguments[2] as usize)];
        memory.write_all_at(name, arguments[1]).ok()?;
        Some(Answer::Return(name.len() as i64))
    }

    /// Changes a file, if it lies in a folder that the job may write in.
    fn carry_out(&self, call: &Call, file: Named, change: Change) -> io::Result<()> {
        let file = call.open(file)?;
        let held = format!("/proc/self/fd/{}", file.as_raw_fd());
        let real = fs::read_link(&held)?;
        if !self.writable.iter().any(|folder| real.starts_with(folder)) {
            return Err(error(libc::EACCES));
        }
        match change {
            Change::Mode(mode) => {
                fs::set_permissions(held, Permissions::from_mode(mode as u32 & 0o1777))
            }
            // It is the owner already, and could give the file to nobody else.
            Change::Owner(user) if [u32::MAX, user::ours()].contains(&(user as u32)) => Ok(()),
            Change::Owner(_) => Err(error(libc::EPERM)),
            Change::Times(address) => {
                Ok(rustix::fs::utimensat(CWD, held, &call.times(address)?, AtFlags::empty())?)
            }
        }
    }
}

/// A file as a call names it: an open file, the address of a path from there, and flags.
type Named = (u64, u64, u64);

enum Change {
    Mode(u64),
    Owner(u64),
    /// The address of the two times.
    Times(u64),
}

impl Call<'_> {
    fn own(&self, entry: &str) -> PathBuf {
        format!("/proc/{}/{entry}", self.thread).into()
    }

    /// Opens the caller's memory, and makes sure that its id has not passed to another process.
    fn memory(&self) -> io::Result<File> {
        let memory = File::options().read(true).write(true).open(self.own("mem"))?;
        // SAFETY: this request takes an id.
        unsafe { ask(self.listener, libc::SECCOMP_IOCTL_NOTIF_ID_VALID, &mut { self.id }) }?;
        Ok(memory)
    }

    fn change(&self) -> Option<(Named, Change)> {
        let [first, second, third, fourth, fifth, _] = self.arguments;
        Some(match self.number {
            libc::SYS_fchmod => ((first, 0, 0), Change::Mode(second)),
            libc::SYS_fchmodat => ((first, second, 0), Change::Mode(third)),
            CHMOD_WITH_FLAGS => ((first, second, fourth), Change::Mode(third)),
            libc::SYS_fchown => ((first, 0, 0), Change::Owner(second)),
            libc::SYS_fchownat => ((first, second, fifth), Change::Owner(third)),
            libc::SYS_utimensat => ((first, second, fourth), Change::Times(third)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_chmod => ((AT_FDCWD as u64, first, 0), Change::Mode(second)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_chown => ((AT_FDCWD as u64, first, 0), Change::Owner(second)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_lchown => {
                ((AT_FDCWD as u64, first, AT_SYMLINK_NOFOLLOW as u64), Change::Owner(second))
            }
            _ => return None,
        })
    }

    /// The file that the caller means, held so that it cannot be swapped for another.
    fn open(&self, (from, path, flags): Named) -> io::Result<OwnedFd> {
        let path = if path == 0 { PathBuf::new() } else { read_path(&self.memory()?, path)? };
        let start = match from as i32 {
            AT_FDCWD => self.own("cwd"),
            file => self.own(&format!("fd/{file}")),
        };
        let is_the_link_itself = flags as i32 & AT_SYMLINK_NOFOLLOW != 0;
        let (path, following) = match path.strip_prefix("/proc/self") {
            _ if path.as_os_str().is_empty() => (start, OFlags::empty()),
            Ok(rest) => (self.own("").join(rest), OFlags::empty()),
            Err(_) if is_the_link_itself => (start.join(path), OFlags::NOFOLLOW),
            Err(_) => (start.join(path), OFlags::empty()),
        };
        Ok(rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC | following, Mode::empty())?)
    }

    fn times(&self, address: u64) -> io::Result<Timestamps> {
        let mut numbers =
            [0, rustix::fs::UTIME_NOW, 0, rustix::fs::UTIME_NOW].map(i64::to_ne_bytes);
        if address != 0 {
            self.memory()?.read_exact_at(numbers.as_flattened_mut(), address)?;
        }
        let numbers = numbers.map(i64::from_ne_bytes);
        let time = |index: usize| Timespec { tv_sec: numbers[index], tv_nsec: numbers[index + 1] };
        Ok(Timestamps { last_access: time(0), last_modification: time(2) })
    }

    /// Has the call return a copy of one of our open files.
    fn give(&self, file: BorrowedFd) -> io::Result<Answer> {
        let mut given = libc::seccomp_notif_addfd {
            id: self.id,
            flags: 0,
            srcfd: file.as_raw_fd().cast_unsigned(),
            newfd: 0,
            newfd_flags: libc::O_CLOEXEC.cast_unsigned(),
        };
        // SAFETY: this is the request's record.
        let file = unsafe { ask(self.listener, libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut given) }?;
        Ok(Answer::Return(file.into()))
    }
}

fn read_path(memory: &File, address: u64) -> io::Result<PathBuf> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    let length = memory.read_at(&mut bytes, address)?;
    let end =
        bytes[..length].iter().position(|&byte| byte == 0).ok_or(error(libc::ENAMETOOLONG))?;
    Ok(OsStr::from_bytes(&bytes[..end]).into())
}
