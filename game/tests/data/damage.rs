//! Damaged copies of a valid text, the same on every run.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// Marks that mean something in one of the formats get further than random bytes do.
const MARKS: &[u8] = b"\n\r #>:+-().?/<=\"&;!0189AZaz";

pub fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn of(valid: &str) -> impl Strategy<Value = Vec<u8>> + use<> {
    let valid = valid.as_bytes().to_vec();
    let edit = (0..6, any::<Index>(), prop_oneof![select(MARKS), any::<u8>()], 1..40_usize);
    prop::collection::vec(edit, 1..4).prop_map(move |edits| {
        let mut bytes = valid.clone();
        for (kind, place, byte, length) in edits {
            let start = place.index(bytes.len() + 1);
            let (removed, added) = match kind {
                0 => (0, vec![byte]),
                1 => (1, vec![byte]),
                2 => (0, vec![byte; length]),
                3 => (0, bytes[start..].iter().take(length).copied().collect()),
                4 => (length, Vec::new()),
                _ => (bytes.len(), Vec::new()),
            };
            bytes.splice(start..bytes.len().min(start + removed), added);
        }
        bytes
    })
}
