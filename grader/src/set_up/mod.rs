//! Joins a course to its assignment, which may be one that is built in.

mod brief;
pub mod built_in;
mod checker;
mod claim;
mod describe;
mod load;
mod narrow;
mod own_data;

pub use brief::Brief;
pub use claim::{Claim, refusal};
pub use load::{SetUp, find_or_make_course, left_out};
pub use own_data::KEY as OWN_DATA_KEY;
