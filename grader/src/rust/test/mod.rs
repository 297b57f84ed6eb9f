//! Runs a built solution's tests, compares it with the model, and finds what its failures teach.

mod cases;
mod comparing;
mod ending;
mod inputs;
mod lesson;
mod mistakes;
mod model;
mod paste;
mod predictions;
mod prepared;
mod process;
mod suite;
mod trial;
mod wording;

pub use lesson::Teacher;
pub use prepared::Prepared;
pub use suite::Suite;
pub use trial::{Miss, Trial};
pub use wording::{failure, public_result};
