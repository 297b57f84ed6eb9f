//! Using newer instructions where the processor has them.

/// Runs a copy of `work` that is compiled for this processor. Only what is inlined into it gains,
/// so the closure and the functions that it calls are `#[inline(always)]`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn tuned<T>(work: impl FnOnce() -> T) -> T {
    work()
}
