//! Runs a built solution's tests, compares it with the model, and finds what its failures teach.

mod blame;
mod case_words;
mod cases;
mod causes;
mod comparing;
mod doubts;
mod ending;
mod inputs;
mod lesson;
mod listener;
mod misfit;
mod mistakes;
mod model;
mod needs;
mod paste;
mod predictions;
mod prepared;
mod process;
mod protocol;
mod reads;
mod room;
mod run;
mod signs;
mod suite;
mod trial;
mod trials;
mod tries;
mod wording;

pub use ending::{NETWORK_REMEDY, NoNetwork};
pub use misfit::unfit_functions;
pub use prepared::Prepared;
pub use run::{Reached, Run};
pub use suite::Suite;
pub use trial::Trial;
pub use trials::Trials;
