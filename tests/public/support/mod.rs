//! The machinery that runs the checks and words their failures. You need not read it.

pub mod compare;
pub mod guard;
pub mod report;
