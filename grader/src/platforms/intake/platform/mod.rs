//! The downloads of course platforms, known by how they name things.

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
mod label;
mod moodle;
mod recognise;

pub use gradescope::EXTENDED as EXTENDED_ON_GRADESCOPE;
pub use recognise::recognise;
