//! From submissions to marks. Every command that marks anything goes through here.

pub mod contained;
mod examine;
mod marking;
mod run;
mod running;
pub mod similar;

pub use marking::Marking;
pub use run::{Run, mark};
pub use running::{Running, Venue};
