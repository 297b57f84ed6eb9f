//! Everything that is particular to this assignment. Another one would replace this folder.

pub mod exam;
pub mod glue;
pub mod handout;
pub mod interface;
pub mod kit;
pub mod mistakes;
pub mod question;
mod rack;
mod randomness;
pub mod rules;
pub mod snippet;
mod word_list;
pub mod wrapping;

pub use rack::Rack;
pub use word_list::{WordList, score};
