//! A file that can be read only so far. A crafted zip can send a reader round its index for hours,
//! and a crafted tar can have a name that fills the memory.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};
use std::rc::Rc;

/// A file that fails once a number of bytes have been read from it, wherever they lay.
pub struct Metered<R> {
    file: R,
    bytes_left: Rc<Cell<u64>>,
}

impl<R> Metered<R> {
    /// The caller keeps a handle on `bytes_left`, to look at it or to raise it.
    pub fn new(file: R, bytes_left: Rc<Cell<u64>>) -> Self {
        Self { file, bytes_left }
    }
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        let left = self.bytes_left.get().checked_sub(length as u64);
        self.bytes_left.set(left.unwrap_or(0));
        left.map(|_| length).ok_or_else(|| io::Error::other("its index is too large"))
    }
}

impl<R: Seek> Seek for Metered<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
