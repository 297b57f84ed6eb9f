//! The form in which a lexicon is cached: lists as they lie in memory, each after its size, and then a checksum.

use std::io::Read;

use bytemuck::Pod;
use xxhash_rust::xxh3::Xxh3;

/// It stands for the version, and for this computer's order of bytes.
const MAGIC: u64 = u64::from_le_bytes(*b"GADDAG03");
/// A damaged size must not ask for all the memory there is.
const MOST_BYTES: u64 = 1 << 31;

pub struct Writer(Vec<u8>);

pub struct Reader<R> {
    input: R,
    checksum: Xxh3,
}

impl Writer {
    pub fn new() -> Self {
        Self(MAGIC.to_ne_bytes().to_vec())
    }

    pub fn list<T: Pod>(&mut self, items: &[T]) {
        self.0.extend((size_of_val(items) as u64).to_ne_bytes());
        self.0.extend(bytemuck::cast_slice::<T, u8>(items));
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.0.extend(xxhash_rust::xxh3::xxh3_64(&self.0).to_ne_bytes());
        self.0
    }
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Option<Self> {
        let mut reader = Self { input, checksum: Xxh3::new() };
        (reader.number()? == MAGIC).then_some(reader)
    }

    /// Straight into the memory that it will stay in.
    pub fn list<T: Pod>(&mut self) -> Option<Vec<T>> {
        let bytes = self.number().filter(|&bytes| bytes <= MOST_BYTES)?;
        let mut items = bytemuck::zeroed_vec(bytes as usize / size_of::<T>());
        self.fill(bytemuck::cast_slice_mut(&mut items))?;
        Some(items)
    }

    /// Whether all that was read is as it was written.
    pub fn is_sound(&mut self) -> bool {
        Some(self.checksum.digest()) == self.number()
    }

    fn number(&mut self) -> Option<u64> {
        let mut bytes = [0; 8];
        self.fill(&mut bytes).map(|()| u64::from_ne_bytes(bytes))
    }

    fn fill(&mut self, bytes: &mut [u8]) -> Option<()> {
        self.input.read_exact(bytes).ok().map(|()| self.checksum.update(bytes))
    }
}
