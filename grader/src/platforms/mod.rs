//! What comes from a course platform, and what goes back to it.
//!
//! [`intake`] turns a download into submissions. [`records`] reads rosters, times, gradebooks and
//! overrides, and says which submission each of their entries is about. [`received`] keeps
//! submissions from one run to the next.

pub mod intake;
pub mod received;
pub mod records;
