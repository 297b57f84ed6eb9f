//! What lies behind the marks of an output folder, for a student, a panel or a second marker.

mod appeal;
mod history;
mod pair;
mod recheck;
mod sample;

pub use appeal::appeal;
pub use history::history;
pub use pair::pair;
pub use recheck::recheck;
pub use sample::sample;
