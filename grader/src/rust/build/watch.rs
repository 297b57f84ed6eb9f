//! Notes which of the course's files are opened, to learn what the model and its tests need.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use system::Inotify;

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
        match self.inotify.add(path) {
            Some(number) => drop(self.names.insert(number, name.to_string())),
            None => self.is_sound = false,
        }
    }

    /// The kernel's queue is short, so this is called between jobs.
    pub fn catch_up(&mut self) {
        let numbers = self.inotify.opened();
        self.is_sound &= numbers.is_some();
        self.opened.extend(numbers.into_iter().flatten().filter_map(|own| self.names.remove(&own)));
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

    pub struct Inotify(OwnedFd);

    impl Inotify {
        pub fn new() -> Option<Self> {
            inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok().map(Self)
        }

        pub fn add(&self, path: &Path) -> Option<i32> {
            inotify::add_watch(&self.0, path, WatchFlags::OPEN | WatchFlags::ONESHOT).ok()
        }

        /// `None` if some were lost.
        pub fn opened(&self) -> Option<Vec<i32>> {
            let (mut buffer, mut numbers) = ([MaybeUninit::uninit(); 4096], Vec::new());
            let mut reader = inotify::Reader::new(&self.0, &mut buffer);
            loop {
                match reader.next() {
                    Ok(event) if event.events().contains(ReadFlags::QUEUE_OVERFLOW) => return None,
                    Ok(event) => {
                        numbers.extend(event.events().contains(ReadFlags::OPEN).then(|| event.wd()))
                    }
                    Err(error) => return (error == rustix::io::Errno::AGAIN).then_some(numbers),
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

        pub fn add(&self, _: &std::path::Path) -> Option<i32> {
            match *self {}
        }

        pub fn opened(&self) -> Option<Vec<i32>> {
            match *self {}
        }
    }
}
