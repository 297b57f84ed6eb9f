//! Output folders of the releases 75e44eb and 20cf5ea, in today's form. No other code knows them.

mod files;
mod rows;
mod work;

pub use files::{in_memory, on_disk};
