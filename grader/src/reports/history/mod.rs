//! The history of each mark: what it was, when it changed, and why.

mod causes;
mod ledger;
mod listing;
mod moves;
mod news;
mod record;
mod state;
#[cfg(test)]
mod tests;

pub use ledger::{Changes, MarkHistory};
pub use news::news;
pub use record::Event;
pub use state::State;
