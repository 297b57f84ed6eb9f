//! The history of each mark: what it was, when it changed, and why.

mod causes;
mod file;
mod ledger;
mod listing;
mod state;
#[cfg(test)]
mod tests;

pub use ledger::{Changes, Event, MarkHistory};
