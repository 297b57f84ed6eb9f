//! All that is about Rust: building a submission, testing it, reading it, and comparing it with
//! others. It yields evidence, and knows nothing of platforms or of marks.

mod broken_starter;
mod build;
pub mod cache;
mod confined;
mod examiner;
pub mod identify;
mod inspect;
mod linker;
pub mod mutants;
mod provided;
pub mod similarity;
mod test;
mod toolchain;
mod tools;

pub use build::Compiler;
pub use examiner::{ExamOptions, Examiner};
pub use inspect::{model_names, reading};
pub use test::{NETWORK_REMEDY, NoNetwork, Prepared, missing_outputs};
pub use toolchain::Toolchain;
pub use tools::Tools;
