//! Cases of a program's input and output: `NAME.in`, `NAME.out`, `NAME.args` and `NAME.status`.

mod files;
mod handout;
pub mod output;

pub use files::{ENDINGS, beside};
