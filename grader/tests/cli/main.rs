//! The real program, run as its users run it. Every submission here is model-written.

mod commands;
#[cfg(target_os = "linux")]
mod containment;
mod feedback;
mod files;
mod gradebooks;
#[cfg(target_os = "linux")]
mod gradescope;
mod handout;
mod hidden_tests;
#[cfg(target_os = "linux")]
mod limits;
mod platforms;
mod policy;
#[cfg(target_os = "linux")]
mod resuming;
mod salvage;
mod similarity;
mod support;
