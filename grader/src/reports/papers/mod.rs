//! Pages for when a mark is questioned. Each is one file, and is meant to be printed.

pub mod appeal;
pub mod pair;
mod record;
pub mod sample;
#[cfg(test)]
mod tests;

pub use record::Record;
