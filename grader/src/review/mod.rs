//! `grader review`: a page on loopback in which people make their decisions. `assets/review` is its
//! other half. `grader merge` takes in the decisions that were made in other copies.

mod action;
mod audience;
mod class_view;
mod command;
mod guard;
mod items;
mod merge;
mod options;
mod publisher;
mod routes;
mod session;
mod state;
mod student_view;

pub use command::run;
pub use merge::merge;
pub use options::Options;
