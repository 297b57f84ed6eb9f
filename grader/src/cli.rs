//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

/// Marks the scrabble-kit exercise: hidden tests, style, penalties, feedback and a gradebook.
#[derive(Parser)]
#[command(
    name = "grader",
    version,
    after_help = "Exit status: 0 if every submission got a mark, 1 if the grader could not do its job, 2 for a wrong call."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Mark a small class of model-written samples
    Demo {
        /// Where the samples and their results go
        #[arg(long, value_name = "DIR", default_value = "grader-demo")]
        out: PathBuf,
        #[command(flatten)]
        running: Running,
    },
    /// Write course.toml, with a new secret
    Init {
        #[arg(value_name = "DIR", default_value = ".")]
        folder: PathBuf,
    },
    /// Write the crate that students get
    Handout {
        /// A new or empty folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The course file [default: ./course.toml, or else the usual settings]
        #[arg(long, value_name = "FILE")]
        course: Option<PathBuf>,
    },
    /// Mark one submission or a class
    Grade(Grade),
    /// Write an autograder to upload to Gradescope
    Gradescope {
        #[arg(value_name = "OUT.zip")]
        zip: PathBuf,
        /// The course file [default: ./course.toml, or else one that is made beside the zip]
        #[arg(long, value_name = "FILE")]
        course: Option<PathBuf>,
    },
    /// What the autograder runs on Gradescope
    #[command(hide = true)]
    Autograde {
        root: PathBuf,
        /// Only build what marking will need
        #[arg(long)]
        prepare: bool,
    },
    #[command(hide = true, name = crate::inspect::reading::COMMAND)]
    ReadSource,
}

#[derive(Args)]
pub struct Grade {
    /// A folder or a zip: one submission, a folder of them, or a platform's download
    pub path: PathBuf,
    /// Where the results go. Use it again, and only changed submissions are run
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The course file [default: ./course.toml, or else one that is made in DIR]
    #[arg(long, value_name = "FILE")]
    pub course: Option<PathBuf>,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub files: Files,
}

#[derive(Args)]
pub struct Running {
    /// How many submissions to mark at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=128))]
    pub jobs: Option<u16>,
    /// Run submissions with limits alone: they can then do whatever you can
    #[arg(long)]
    pub no_sandbox: bool,
}

#[derive(Args, Default)]
#[command(next_help_heading = "In place of the course file's [submissions]")]
pub struct Files {
    /// A CSV of everyone in the class
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// A CSV of when each student handed in
    #[arg(long, value_name = "FILE")]
    pub times: Option<PathBuf>,
    /// Your platform's gradebook export, to be copied with the marks filled in
    #[arg(long, value_name = "FILE")]
    pub gradebook: Option<PathBuf>,
    /// The gradebook's column for the marks, if it has several
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,
    /// Marks that you set yourself [default: overrides.toml beside the course file]
    #[arg(long, value_name = "FILE")]
    pub overrides: Option<PathBuf>,
    /// An earlier term's submissions, to look for copies in. May be given again
    #[arg(long, value_name = "PATH")]
    pub earlier: Vec<PathBuf>,
}
