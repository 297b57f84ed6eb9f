//! The command line.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use scrabble_grader::authoring::verify;
use scrabble_grader::grade::{self, Flag};
use scrabble_grader::task::Task;
use scrabble_grader::{IN_CONTAINER, built_in, reading, review, terminal};

/// Marks Rust assignments: hidden tests, style, penalties, feedback and a gradebook.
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

/// Prints the script that completes the commands which people type.
pub fn print_completions(shell: Shell) -> anyhow::Result<()> {
    let all = Cli::command();
    let shown = all.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
    let mut command =
        clap::Command::new("grader").version(env!("CARGO_PKG_VERSION")).subcommands(shown);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "grader", &mut script);
    terminal::print(str::from_utf8(&script)?.trim_end());
    Ok(())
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
    /// Say what this computer can do, and the remedy for what it cannot
    Doctor(ContainerFlag),
    /// Write an assignment to edit
    New(New),
    /// Check that an assignment is fit to set
    Verify(Verify),
    /// Write course.toml, with a new secret
    Init {
        #[arg(value_name = "DIR", default_value = ".")]
        folder: PathBuf,
        /// The assignment's folder, to be named in the file [default: the built-in assignment]
        #[arg(long, value_name = "DIR")]
        assignment: Option<PathBuf>,
    },
    /// Write the crate that students get
    Handout {
        /// A new or empty folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The course file [default: ./course.toml, or else the usual settings]
        #[arg(long, value_name = "FILE")]
        course: Option<PathBuf>,
        #[command(flatten)]
        assignment: Chosen,
        #[command(flatten)]
        venue: ContainerFlag,
    },
    /// Mark one submission or a class
    Grade(Box<Grade>),
    /// Go through a marked class in a browser, and decide what needs a person
    Review(Review),
    /// Take in the decisions that other markers made in their own copies
    Merge {
        /// Your own --out folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Each marker's overrides file, or their copy of the folder
        #[arg(value_name = "FILE", required = true)]
        others: Vec<PathBuf>,
    },
    /// Say which files you have sent, so that a regrade goes to only those whose marks change
    Sent {
        /// The --out folder of `grade`
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The number that the run gave those files [default: list the numbers]
        number: Option<usize>,
        /// Take it back: those files were not sent
        #[arg(long, requires = "number")]
        undo: bool,
    },
    /// Show how marks have changed, and why
    History {
        /// The --out folder of `grade`
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Any id or name of one student [default: the whole class]
        student: Option<String>,
    },
    /// Write one file with all that lies behind a student's mark
    Appeal(Appeal),
    /// Mark the work in an appeal file again, and compare
    Recheck(Recheck),
    /// Write one file about two similar submissions
    Pair(Pair),
    /// Write a sample across the range of marks, for a second marker
    Sample(Sample),
    /// Write an autograder to upload to Gradescope
    Gradescope {
        #[arg(value_name = "OUT.zip")]
        zip: PathBuf,
        /// The course file [default: ./course.toml, or else one that is made beside the zip]
        #[arg(long, value_name = "FILE")]
        course: Option<PathBuf>,
        #[command(flatten)]
        assignment: Chosen,
        #[command(flatten)]
        venue: ContainerFlag,
    },
    /// Print a script with which your shell completes these commands
    Completions { shell: Shell },
    /// What the autograder runs on Gradescope
    #[command(hide = true)]
    Autograde {
        root: PathBuf,
        /// Only build what marking will need
        #[arg(long)]
        prepare: bool,
    },
    #[command(hide = true, name = reading::COMMAND)]
    ReadSource,
    #[command(hide = true, name = IN_CONTAINER)]
    InContainer { role: String },
}

#[derive(Args)]
pub struct ContainerFlag {
    /// Run code in a Linux container, through Podman or Docker, as macOS and Windows do anyway
    #[arg(long)]
    pub container: bool,
}

#[derive(Args)]
pub struct New {
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    #[arg(long, value_name = "NAME", help = help_with_from())]
    pub from: Option<PathBuf>,
    /// Draw a term's own rules from this name. Keep it secret, as you would a password
    #[arg(long, value_name = "NAME", requires = "from")]
    pub variant: Option<String>,
    #[command(flatten)]
    pub venue: ContainerFlag,
}

fn help_with_from() -> String {
    format!(
        "The assignment to start from: a folder, or one of {} [default: {}]",
        terminal::list(&built_in::names()),
        built_in::USUAL.1
    )
}

#[derive(Args)]
pub struct Verify {
    /// The assignment's folder
    pub assignment: PathBuf,
    /// A course file, whose limits and marks are then checked too [default: the usual settings]
    #[arg(long, value_name = "FILE")]
    pub course: Option<PathBuf>,
    /// Do not try small changes to the model, which takes the longest
    #[arg(long)]
    pub no_mutants: bool,
    /// First have the model write each missing NAME.out, and renew your copies of what handout/ fills in
    #[arg(long)]
    pub refresh: bool,
    #[command(flatten)]
    pub running: Running,
}

impl From<Verify> for Task {
    fn from(Verify { assignment, course, no_mutants, refresh, running }: Verify) -> Self {
        let running = running.into();
        Self::Verify(verify::Options { assignment, course, no_mutants, refresh, running })
    }
}

#[derive(Args)]
pub struct Chosen {
    /// The assignment's folder [default: the one in the course file, or else the built-in one]
    #[arg(long = "assignment", id = "assignment", value_name = "DIR")]
    pub folder: Option<PathBuf>,
}

#[derive(Args)]
pub struct Grade {
    /// A folder, zip or tar: one submission, a folder of them, or a platform's download
    #[arg(required_unless_present = "remove")]
    pub path: Option<PathBuf>,
    /// Where the results go. Use it again to update some students and keep the rest
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The course file [default: ./course.toml, or else DIR's last, or else one that is made in DIR]
    #[arg(long, value_name = "FILE")]
    pub course: Option<PathBuf>,
    #[command(flatten)]
    pub assignment: Chosen,
    #[command(flatten)]
    pub running: Running,
    /// Take only this student's work from PATH, whatever its name and its age
    #[arg(long, value_name = "ID", requires = "path", conflicts_with = "fresh")]
    pub student: Option<String>,
    /// Take a student out of the results. May be given again, and needs no PATH
    #[arg(long, value_name = "ID")]
    pub remove: Vec<String>,
    /// Keep nothing of the work that was marked into DIR before: only PATH counts
    #[arg(long, requires = "path")]
    pub fresh: bool,
    /// Say that the assignment is the one that was marked before, however much it has changed
    #[arg(long)]
    pub same_assignment: bool,
    /// Stop using a flag that DIR remembers from an earlier run. May be given again
    #[arg(long, value_name = "FLAG", value_parser = remembered_flag())]
    pub forget: Vec<Flag>,
    #[command(flatten)]
    pub files: Files,
}

fn remembered_flag() -> impl TypedValueParser<Value = Flag> {
    PossibleValuesParser::new(Flag::ALL.map(Flag::name)).try_map(|typed| {
        Flag::ALL.into_iter().find(|flag| flag.name() == typed).ok_or("there is no such flag")
    })
}

impl From<Grade> for grade::Options {
    fn from(flags: Grade) -> Self {
        let Grade {
            path,
            out,
            course,
            assignment,
            running,
            student,
            remove,
            fresh,
            same_assignment,
            forget,
            files,
        } = flags;
        let choices =
            grade::Choices { course, assignment: assignment.folder, files: files.into(), forget };
        Self {
            path,
            out,
            student,
            remove,
            fresh,
            same_assignment,
            choices,
            running: running.into(),
        }
    }
}

#[derive(Args)]
pub struct Review {
    /// The --out folder of `grader grade`, or a copy of it
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// The port on 127.0.0.1 [default: 7341, or any that is free]
    #[arg(long, value_name = "P")]
    pub port: Option<u16>,
    /// Your name, to be saved with each decision [default: your login]
    #[arg(long, value_name = "NAME")]
    pub marker: Option<String>,
    /// Show no student's name, also where their code has it
    #[arg(long)]
    pub hide_names: bool,
    /// Begin with one section of the class
    #[arg(long, value_name = "NAME")]
    pub section: Option<String>,
    /// Begin with a share of the class: 2/3 is the second of three
    #[arg(long, value_name = "K/N", value_parser = share)]
    pub share: Option<(u8, u8)>,
    /// Print the address, and open no browser
    #[arg(long)]
    pub no_browser: bool,
}

impl From<Review> for review::Options {
    fn from(flags: Review) -> Self {
        let Review { folder, port, marker, hide_names, section, share, no_browser } = flags;
        Self { folder, port, marker, hide_names, section, share, no_browser }
    }
}

fn share(typed: &str) -> Result<(u8, u8), &'static str> {
    let numbers = typed
        .split_once('/')
        .and_then(|(own, all)| own.trim().parse().ok().zip(all.trim().parse().ok()));
    numbers.filter(|&(own, all)| (1..=all).contains(&own)).ok_or("it should look like 2/3")
}

#[derive(Args)]
pub struct Appeal {
    /// The --out folder of `grade`
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Any id or name of the student
    pub student: String,
    /// The page to write [default: one in DIR/appeals]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

#[derive(Args)]
pub struct Recheck {
    /// The --out folder of `grade`
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// The appeal file
    pub file: PathBuf,
    /// The course file [default: ./course.toml, or else DIR's last]
    #[arg(long, value_name = "FILE")]
    pub course: Option<PathBuf>,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct Pair {
    /// The --out folder of `grade`
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Any id or name of one student
    #[arg(value_name = "A")]
    pub first: String,
    /// The same for the other, or the id that the report gives to an earlier term's work
    #[arg(value_name = "B")]
    pub second: String,
    /// The page to write [default: one in DIR/pairs]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

#[derive(Args)]
pub struct Sample {
    /// The --out folder of `grade`
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// How many submissions to take
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(2..))]
    pub count: u16,
    /// Show whose each submission is
    #[arg(long)]
    pub names: bool,
    /// The page to write [default: DIR/sample.html]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

#[derive(Args)]
pub struct Running {
    /// How many submissions to mark at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=128))]
    pub jobs: Option<u16>,
    /// Run submissions with limits alone: they can then do whatever you can
    #[arg(long, conflicts_with = "container")]
    pub no_sandbox: bool,
    #[command(flatten)]
    pub venue: ContainerFlag,
}

impl From<Running> for scrabble_grader::Running {
    fn from(Running { jobs, no_sandbox, venue }: Running) -> Self {
        Self { jobs, no_sandbox, container: venue.container }
    }
}

#[derive(Args)]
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

impl From<Files> for grade::Files {
    fn from(Files { roster, times, gradebook, column, overrides, earlier }: Files) -> Self {
        Self { roster, times, gradebook, column, overrides, earlier }
    }
}
