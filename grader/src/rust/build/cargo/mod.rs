//! Cargo decides how a crate is built. It fetches and builds all that does not depend on a
//! submission, and says how it would compile the rest. `docs/design.md` has the reasons.

mod fetch;
mod recipe;
mod record;
mod skeleton;
mod step;
mod target_folder;

pub use recipe::Recipe;
pub use record::{Cargo, Refusal, has_a_local_build_dependency};
pub use step::{Kind, Step, TREE};
