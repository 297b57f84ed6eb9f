//! Setting an assignment: writing it and its course file, checking it, and making its handout.

mod checklist;
pub mod doctor;
mod handout;
mod init;
mod new;
pub mod verify;

pub use handout::handout;
pub use init::init;
pub use new::new;
