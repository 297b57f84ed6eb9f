//! A seccomp filter. The `seccompiler` crate has one verdict to a filter, and none that asks a broker.

use std::ffi::c_long;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGT, BPF_JMP, BPF_LD, BPF_RET, BPF_W, sock_filter,
};
use rustix::io::Errno;

use super::mounts::checked;

/// How the kernel names this processor, if we know its system calls.
pub const PROCESSOR: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xc000_003e)
} else if cfg!(all(target_arch = "aarch64", target_endian = "little")) {
    Some(0xc000_00b7)
} else if cfg!(target_arch = "riscv64") {
    Some(0xc000_00f3)
} else {
    None
};

/// Where `seccomp_data` has each thing.
const NUMBER_AT: u32 = 0;
const PROCESSOR_AT: u32 = 4;
const ARGUMENTS_AT: u32 = 16;

#[derive(Clone, Copy)]
pub enum Action {
    Allow,
    Fail(i32),
    /// The broker decides.
    Ask,
    /// The tracer sees it first.
    Trace,
}

/// An argument's place, a mask, and what the argument's low half must be under that mask.
pub type Test = (u32, i32, i32);

/// Rules in order. The first that fits a call decides it, and a call that none fits is allowed.
pub struct Filter {
    code: Vec<sock_filter>,
    asks: bool,
}

impl Filter {
    /// Calls after `newest`, and those of another processor, are said not to exist.
    pub fn new(newest: c_long) -> Self {
        let mut filter = Self { code: Vec::new(), asks: false };
        filter.load(PROCESSOR_AT);
        filter.push(BPF_JMP | BPF_JEQ, PROCESSOR.unwrap_or_default(), 1, 0);
        filter.decide(Action::Fail(libc::ENOSYS));
        filter.load(NUMBER_AT);
        filter.push(BPF_JMP | BPF_JGT, newest as u32, 0, 1);
        filter.decide(Action::Fail(libc::ENOSYS));
        filter
    }

    pub fn always(&mut self, calls: &[c_long], verdict: Action) {
        for &call in calls {
            self.push(BPF_JMP | BPF_JEQ, call as u32, 0, 1);
            self.decide(verdict);
        }
    }

    /// Gives `call` the `verdict` if any of `tests` holds.
    pub fn when(&mut self, call: c_long, tests: &[Test], verdict: Action) {
        self.push(BPF_JMP | BPF_JEQ, call as u32, 0, 4 * tests.len() as u8 + 1);
        for &(argument, mask, value) in tests {
            self.load(ARGUMENTS_AT + 8 * argument);
            self.push(BPF_ALU | BPF_AND, mask.cast_unsigned(), 0, 0);
            self.push(BPF_JMP | BPF_JEQ, value.cast_unsigned(), 0, 1);
            self.decide(verdict);
        }
        self.load(NUMBER_AT);
    }

    pub fn finish(mut self) -> Self {
        self.decide(Action::Allow);
        self
    }

    fn load(&mut self, place: u32) {
        self.push(BPF_LD | BPF_W | BPF_ABS, place, 0, 0);
    }

    fn decide(&mut self, verdict: Action) {
        self.asks |= matches!(verdict, Action::Ask);
        let action = match verdict {
            Action::Allow => libc::SECCOMP_RET_ALLOW,
            Action::Fail(error) => libc::SECCOMP_RET_ERRNO | error.cast_unsigned(),
            Action::Trace => libc::SECCOMP_RET_TRACE,
            Action::Ask => libc::SECCOMP_RET_USER_NOTIF,
        };
        self.push(BPF_RET, action, 0, 0);
    }

    /// A test skips so many instructions if it holds, and so many if it does not.
    fn push(&mut self, code: u32, value: u32, if_so: u8, if_not: u8) {
        self.code.push(sock_filter { code: code as u16, jt: if_so, jf: if_not, k: value });
    }

    /// Puts it in force with one bare system call. Returns the file on which the broker is asked.
    pub fn apply(&self) -> Result<Option<OwnedFd>, Errno> {
        let program =
            libc::sock_fprog { len: self.code.len() as u16, filter: self.code.as_ptr().cast_mut() };
        let flags = if self.asks { libc::SECCOMP_FILTER_FLAG_NEW_LISTENER } else { 0 };
        // SAFETY: the kernel only reads the program. With that flag it returns a new file.
        unsafe {
            let file = libc::syscall(
                libc::SYS_seccomp,
                libc::SECCOMP_SET_MODE_FILTER,
                flags,
                &raw const program,
            );
            checked(file)?;
            Ok(self.asks.then(|| OwnedFd::from_raw_fd(file as i32)))
        }
    }
}
