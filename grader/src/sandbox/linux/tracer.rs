//! Gives each process in a jail its own `/proc/self/exe` where there can be no broker, as in gVisor.
//!
//! The keeper traces the job. Whenever a thread is about to read a link, the keeper points that one
//! at the thread's program, and waits until the call is over. It makes only bare system calls.

use std::ffi::{CStr, CString, c_int};
use std::io::Write;
use std::time::Duration;

use rustix::fs::CWD;
use rustix::io::Errno;

use super::mounts::checked;
use super::user;

const AT_A_FILTERED_CALL: c_int = libc::SIGTRAP | libc::PTRACE_EVENT_SECCOMP << 8;

#[rustfmt::skip]
const OPTIONS: c_int = libc::PTRACE_O_TRACESECCOMP | libc::PTRACE_O_TRACESYSGOOD | libc::PTRACE_O_TRACEEXEC
    | libc::PTRACE_O_TRACECLONE | libc::PTRACE_O_TRACEFORK | libc::PTRACE_O_TRACEVFORK;

pub struct Tracer {
    /// The jail's root, and its `/proc/self/exe`, as they are seen from outside.
    pub root: CString,
    pub link: CString,
    pub user: u32,
}

fn request(request: impl Into<i64>, thread: c_int, data: c_int) -> Result<(), Errno> {
    // SAFETY: none of the requests in this file takes a pointer.
    checked(unsafe {
        libc::syscall(libc::SYS_ptrace, request.into(), i64::from(thread), 0_i64, i64::from(data))
    })
}

/// The program calls this. It then stops once it has started.
pub fn submit() -> Result<(), Errno> {
    request(libc::PTRACE_TRACEME, 0, 0)
}

impl Tracer {
    /// Lets a stopped thread go on. Returns its next status, if that has been waited for here.
    pub fn resume(&self, thread: c_int, status: c_int) -> Option<c_int> {
        let signal = match status >> 8 {
            AT_A_FILTERED_CALL => return self.see_through_call(thread),
            libc::SIGTRAP => {
                let _ = request(libc::PTRACE_SETOPTIONS, thread, OPTIONS);
                0
            }
            // Each new thread begins with the first. The rest are the tracing's own stops.
            libc::SIGSTOP | 0x80.. => 0,
            signal => signal,
        };
        let _ = request(libc::PTRACE_CONT, thread, signal);
        None
    }

    fn see_through_call(&self, thread: c_int) -> Option<c_int> {
        self.point_link_at(thread);
        request(libc::PTRACE_SYSCALL, thread, 0).ok()?;
        // A first thread that is killed meanwhile is not reported until the others are, so this ends.
        (0..20_000).find_map(|_| {
            let mut status = 0;
            // SAFETY: the status is a live number.
            let found =
                unsafe { libc::waitpid(thread, &raw mut status, libc::WNOHANG | libc::__WALL) };
            if found == 0 {
                std::thread::sleep(Duration::from_micros(20));
            }
            (found == thread).then_some(status)
        })
    }

    fn point_link_at(&self, thread: c_int) -> Option<()> {
        let (mut name, mut program) = ([0; 32], [0; libc::PATH_MAX as usize + 1]);
        write!(&mut name[..], "/proc/{thread}/exe").ok()?;
        let name = CStr::from_bytes_until_nul(&name).ok()?;
        let read = || {
            rustix::fs::readlinkat_raw(CWD, name, &mut program[..libc::PATH_MAX as usize]).is_ok()
        };
        user::acting_as(Some(self.user), read).then_some(())?;
        let inside =
            CStr::from_bytes_until_nul(program.strip_prefix(self.root.to_bytes())?).ok()?;
        rustix::fs::unlink(&*self.link).ok()?;
        rustix::fs::symlink(inside, &*self.link).ok()
    }
}
