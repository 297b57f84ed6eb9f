//! A file that can be read only so far. A crafted zip can send a reader round its index for hours.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::rc::Rc;

/// A file that fails once a number of bytes have been read from it, wherever they lay.
pub struct Metered {
    file: BufReader<File>,
    bytes_left: Rc<Cell<u64>>,
}

impl Metered {
    /// The caller keeps a handle on `bytes_left`, to look at it or to raise it.
    pub fn new(file: File, bytes_left: Rc<Cell<u64>>) -> Self {
        Self { file: BufReader::new(file), bytes_left }
    }
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        let left = self.bytes_left.get().checked_sub(length as u64);
        self.bytes_left.set(left.unwrap_or(0));
        left.map(|_| length).ok_or_else(|| io::Error::other("its index is too large"))
    }
}

impl Seek for Metered {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
