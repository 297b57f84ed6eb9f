//! Seeds for `rand` and for hash maps come from the grader, not the system. So a run can be
//! repeated, and the grader can try other seeds.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// A flag that Linux does not have, by which the runner's `seeds.rs` asks for a new seed.
const RESEED: u32 = 0x5eed_0000;

static HAS_DRAWN: AtomicBool = AtomicBool::new(false);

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
/// With [`RESEED`], `length` is the new seed, and the answer is 1 if the old one was used.
///
/// # Safety
///
/// `length` bytes at `buffer` must be writable.
#[unsafe(no_mangle)]
unsafe extern "C" fn getrandom(buffer: *mut u8, length: usize, flags: u32) -> isize {
    if flags == RESEED {
        state().store(length as u64, Ordering::Relaxed);
        return HAS_DRAWN.swap(false, Ordering::Relaxed).into();
    }
    HAS_DRAWN.store(true, Ordering::Relaxed);
    for offset in 0..length {
        // SAFETY: the offset is within the caller's buffer.
        unsafe { buffer.add(offset).write(next_byte()) };
    }
    length as isize
}
