//! Seeds for `rand` and for hash maps come from the grader, not the system. A submission whose
//! answers depend on chance then gets the same mark every time.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

fn state() -> &'static AtomicU64 {
    static STATE: OnceLock<AtomicU64> = OnceLock::new();
    let seed = || std::env::var("GRADER_SEED").ok().and_then(|seed| seed.parse().ok());
    STATE.get_or_init(|| AtomicU64::new(seed().unwrap_or(0)))
}

/// SplitMix64.
fn next_byte() -> u8 {
    let mut bits = state().fetch_add(0x9e37_79b9_7f4a_7c15, Ordering::Relaxed);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 56) as u8
}

/// Takes the place of the C library's function, from which `std` and `rand` get their seeds.
///
/// # Safety
///
/// `length` bytes at `buffer` must be writable.
#[unsafe(no_mangle)]
unsafe extern "C" fn getrandom(buffer: *mut u8, length: usize, _flags: u32) -> isize {
    for offset in 0..length {
        // SAFETY: the offset is within the caller's buffer.
        unsafe { buffer.add(offset).write(next_byte()) };
    }
    length as isize
}
