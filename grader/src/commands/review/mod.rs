//! `grader review`: a page on loopback in which people make their decisions. `assets/review` is its
//! other half.

mod action;
mod class_view;
mod command;
mod guard;
mod items;
mod mask;
mod publisher;
mod routes;
mod session;
mod state;
mod student_view;

pub use command::run;
pub use mask::Mask;
