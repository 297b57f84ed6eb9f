//! The real program, run as its users run it. Every submission here is model-written.

mod any_crate;
mod any_files;
mod appeals;
mod architecture;
mod assignment_options;
mod belonging;
mod broken_parts;
mod broken_starter;
mod cargo_decides;
mod catches;
mod causes;
mod changed_scrabble;
mod cheating;
mod checker;
mod clippy;
mod commands;
#[cfg(target_os = "linux")]
mod computers;
#[cfg(target_os = "linux")]
mod container;
#[cfg(target_os = "linux")]
mod containment;
mod decisions;
mod differential;
mod doctests;
mod doubts;
mod feedback;
mod files;
mod git;
mod gradebooks;
#[cfg(target_os = "linux")]
mod gradescope;
mod handout;
mod hidden_tests;
mod io;
mod launcher;
#[cfg(target_os = "linux")]
mod ledger;
mod limits;
mod losses;
#[cfg(target_os = "linux")]
mod machines;
mod manual;
mod markers;
mod misfits;
mod own_assignments;
mod owners;
mod platforms;
mod policy;
mod recipes;
mod regrade;
mod released;
#[cfg(target_os = "linux")]
mod repositories;
mod resuming;
mod salvage;
mod scrabble_model;
mod second_run;
mod similarity;
mod speed;
mod stand_ins;
mod stored;
mod style;
mod support;
mod verify;
mod wording;
