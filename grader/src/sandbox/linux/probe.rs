//! Tries to get out of the sandbox, as a job's first process does just before it starts its program.

use std::ffi::CString;
use std::net::SocketAddr;

use rustix::fs::{Mode, OFlags};
use rustix::net::{AddressFamily, SocketType};

/// A file of ours that is open to all, and a listener of ours, if this computer has a loopback.
#[derive(Clone)]
pub struct Probe {
    pub file: CString,
    pub listener: Option<SocketAddr>,
}

impl Probe {
    pub const WAYS_OUT: [&str; 3] = ["read a file", "write to a file", "connect to a socket"];

    /// Which of [`Self::WAYS_OUT`] are open. It makes only bare system calls.
    pub fn ways_out(&self) -> [bool; 3] {
        let opens =
            |flags| rustix::fs::open(&*self.file, flags | OFlags::CLOEXEC, Mode::empty()).is_ok();
        let connects = |address: SocketAddr| {
            let socket = rustix::net::socket(AddressFamily::INET, SocketType::STREAM, None);
            socket.and_then(|socket| rustix::net::connect(socket, &address)).is_ok()
        };
        [opens(OFlags::RDONLY), opens(OFlags::WRONLY), self.listener.is_some_and(connects)]
    }
}
