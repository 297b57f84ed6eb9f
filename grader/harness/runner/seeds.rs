//! Each test has a seed of its own, so no other test changes its random numbers.

/// Seeds what the next test draws, here and in the programs that it starts.
pub fn start(seed: &str) {
    // SAFETY: the variable is there already, so the list that another thread may read does not move.
    unsafe { std::env::set_var("GRADER_SEED", seed) };
    reseed(seed.parse().unwrap_or(0));
}

/// Whether anything was drawn since [`start`], as it is for a hash map.
pub fn was_used() -> bool {
    reseed(0)
}

/// The support crate's `entropy.rs` answers this. Where that is not linked in, Linux refuses it.
#[cfg(target_os = "linux")]
fn reseed(seed: u64) -> bool {
    const RESEED: u32 = 0x5eed_0000;
    unsafe extern "C" {
        fn getrandom(buffer: *mut u8, length: usize, flags: u32) -> isize;
    }
    // SAFETY: with this flag, nothing is written.
    unsafe { getrandom(std::ptr::null_mut(), seed as usize, RESEED) == 1 }
}

/// The system gives the numbers, so any test may have drawn some.
#[cfg(not(target_os = "linux"))]
fn reseed(_: u64) -> bool {
    true
}
