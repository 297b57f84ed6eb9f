//! The autograder: writing its zip, and what it does on Gradescope.

mod attempts;
mod autograde;
mod bundle;
mod metadata;
mod output;
mod own_files;

pub use autograde::autograde;
pub use bundle::bundle;
