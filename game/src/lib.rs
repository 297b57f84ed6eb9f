//! The full game: rules, a move generator, computer players, and records.
//!
//! `engine`, `players`, `notation` and `selfplay` do no I/O. `files` and `server` do it for them.

pub mod classroom;
pub mod engine;
pub mod files;
pub mod notation;
pub mod parallel;
pub mod players;
pub mod selfplay;
pub mod server;
pub mod training;
