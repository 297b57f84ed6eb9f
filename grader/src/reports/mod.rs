//! Marks become pages and files. It knows nothing of how they were found.

mod alignment;
pub mod breakdown;
mod conditions;
#[cfg(test)]
mod fixtures;
pub mod folder;
mod grades;
pub mod history;
mod html;
pub mod listing;
mod mask;
pub mod pair;
pub mod papers;
mod report;
mod results;
pub mod returns;
pub mod speed;
#[cfg(test)]
mod speed_tests;
mod student;
pub mod summary;
#[cfg(test)]
pub mod tests;

pub use conditions::Conditions;
pub use mask::Mask;
pub use results::Results;
pub use student::{comments, times};
