//! From submissions to marks. Every command that marks anything goes through here.

mod run;
mod running;
pub mod similar;

pub use run::{Run, mark};
pub use running::Running;
