//! A recorded game as a series of positions, to be studied or played on from.

pub mod course;
pub mod origin;
pub mod racks;
