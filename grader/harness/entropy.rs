//! Seeds for `rand` and for hash maps come from the grader, not the system. A submission whose
//! answers depend on chance then gets the same mark every time.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

static STATE: LazyLock<AtomicU64> = LazyLock::new(|| {
    let seed = std::env::var("SEED").ok().and_then(|seed| seed.parse().ok());
    AtomicU64::new(seed.unwrap_or(0))
});

/// SplitMix64.
fn next_byte() -> u8 {
    let mut bits = STATE.fetch_add(0x9e37_79b9_7f4a_7c15, Ordering::Relaxed);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 56) as u8
}

/// # Safety
///
/// `length` bytes at `buffer` must be writable.
unsafe fn fill(buffer: *mut u8, length: usize) {
    for offset in 0..length {
        // SAFETY: the offset is within the caller's buffer.
        unsafe { buffer.add(offset).write(next_byte()) };
    }
}

/// The `getrandom` crate's custom backend, under the name that it links to.
#[unsafe(no_mangle)]
unsafe fn __getrandom_v03_custom(buffer: *mut u8, length: usize) -> Result<(), getrandom::Error> {
    // SAFETY: that crate passes a buffer of this length.
    unsafe { fill(buffer, length) };
    Ok(())
}

/// Takes the place of the C library's function, from which `std` seeds its hash maps.
#[cfg(target_os = "linux")]
#[unsafe(no_mangle)]
unsafe extern "C" fn getrandom(buffer: *mut u8, length: usize, _flags: u32) -> isize {
    // SAFETY: callers of the C function pass a buffer of this length.
    unsafe { fill(buffer, length) };
    length.cast_signed()
}
