//! The autograder: writing its zip, and what it does on Gradescope.

mod autograde;
mod bundle;
mod metadata;
mod output;

pub use autograde::autograde;
pub use bundle::bundle;
