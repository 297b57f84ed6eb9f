//! Marks for what works: code that does not compile is replaced by stubs, piece by piece.
//! Every line keeps its number, so rustc's messages stay true to the student's own file.

mod brackets;
mod identity;
mod lints;
mod messages;
mod plan;
mod restore;
mod state;

pub use state::Salvage;
