//! One way to fingerprint several pieces of data together.

use sha2::{Digest, Sha256};

/// SHA-256 of the parts. Each is preceded by its length, so no two lists run together.
pub fn of(parts: &[&[u8]]) -> [u8; 32] {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize().into()
}

/// The first 128 bits of [`of`], fit for a file name.
pub fn name(parts: &[&[u8]]) -> String {
    hex::encode(&of(parts)[..16])
}
