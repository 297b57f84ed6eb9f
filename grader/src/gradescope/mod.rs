//! The autograder: writing its zip, and what it does on Gradescope.

mod bundle;
mod metadata;
mod output;
mod run;

pub use bundle::write_bundle;
pub use run::autograde;
