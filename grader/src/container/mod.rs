//! Runs a second grader in a Linux container, through Podman or Docker. No folder of this computer
//! is mounted there: it gets copies of what it needs, and the two talk in lines of JSON.

mod engine;
mod guest;
mod host;
mod image;
mod message;
pub mod paths;
mod replica;

pub use engine::Engine;
pub use guest::{COMMAND, Guest};
pub use host::Container;
pub use image::Image;
pub use replica::{Bytes, Replica};
