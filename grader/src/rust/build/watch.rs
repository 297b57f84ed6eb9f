//! Notes which of the course's files are opened, to learn what the model and its tests need.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub(super) use system::Inotify;

/// What was done to a file that is watched.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum Event {
    Opened,
    Closed,
}

/// Stands for a file that nothing has reason to open.
const DECOY: &str = "";

pub struct Watch {
    inotify: Inotify,
    /// What each file that is watched is called, by the kernel's number for it.
    names: BTreeMap<i32, String>,
    opened: BTreeSet<String>,
    /// False once an opening may have been missed, or the sandbox has itself opened every file.
    is_sound: bool,
}

impl Watch {
    /// `decoy` is a file beside those to be watched. `None` if this computer cannot watch.
    pub fn new(decoy: &Path) -> Option<Self> {
        let (inotify, (names, opened)) = (Inotify::new()?, Default::default());
        let mut watch = Self { inotify, names, opened, is_sound: true };
        watch.add(decoy, "trial");
        std::fs::File::open(decoy).ok()?;
        watch.take().filter(|opened| !opened.is_empty())?;
        watch.add(decoy, DECOY);
        Some(watch)
    }

    /// Watches for the first opening of the file at `path`.
    pub fn add(&mut self, path: &Path, name: &str) {
        match self.inotify.add(path, true) {
            Some(number) => drop(self.names.insert(number, name.to_string())),
            None => self.is_sound = false,
        }
    }

    /// The kernel's queue is short, so this is called between jobs.
    pub fn catch_up(&mut self) {
        let numbers = self.inotify.events();
        self.is_sound &= numbers.is_some();
        self.opened
            .extend(numbers.into_iter().flatten().filter_map(|(own, _)| self.names.remove(&own)));
        self.is_sound &= !self.opened.contains(DECOY);
    }

    /// The names of the files that were opened since the last call.
    pub fn take(&mut self) -> Option<BTreeSet<String>> {
        self.catch_up();
        self.is_sound.then(|| std::mem::take(&mut self.opened))
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::mem::MaybeUninit;
    use std::os::fd::OwnedFd;
    use std::path::Path;

    use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};

    use super::Event;

    pub struct Inotify(OwnedFd);

    impl Inotify {
        pub fn new() -> Option<Self> {
            inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok().map(Self)
        }

        /// The kernel makes one event of two that are alike and follow each other. So to tell
        /// openings apart, readings are asked for too.
        pub fn add(&self, path: &Path, is_once: bool) -> Option<i32> {
            let more =
                if is_once { WatchFlags::ONESHOT } else { WatchFlags::CLOSE | WatchFlags::ACCESS };
            inotify::add_watch(&self.0, path, WatchFlags::OPEN | more).ok()
        }

        /// In order, each with its file's number. `None` if some were lost.
        pub fn events(&self) -> Option<Vec<(i32, Event)>> {
            let (mut buffer, mut events) = ([MaybeUninit::uninit(); 4096], Vec::new());
            let mut reader = inotify::Reader::new(&self.0, &mut buffer);
            loop {
                let (number, flags) = match reader.next() {
                    Ok(event) => (event.wd(), event.events()),
                    Err(error) => return (error == rustix::io::Errno::AGAIN).then_some(events),
                };
                if flags.contains(ReadFlags::QUEUE_OVERFLOW) {
                    return None;
                } else if flags.contains(ReadFlags::OPEN) {
                    events.push((number, Event::Opened));
                } else if flags.intersects(ReadFlags::CLOSE_WRITE | ReadFlags::CLOSE_NOWRITE) {
                    events.push((number, Event::Closed));
                }
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub enum Inotify {}

    impl Inotify {
        pub fn new() -> Option<Self> {
            None
        }

        pub fn add(&self, _: &std::path::Path, _: bool) -> Option<i32> {
            match *self {}
        }

        pub fn events(&self) -> Option<Vec<(i32, super::Event)>> {
            match *self {}
        }
    }
}
