//! One module for each command. `set_up` and `pipeline` are the steps that they share.

mod appeal;
mod built_in;
mod checker;
mod cli;
mod demo;
mod embedded;
mod grade;
mod gradescope;
mod handout;
mod history;
mod init;
mod marked_folder;
mod merge;
mod new;
mod output;
mod pair;
mod pipeline;
mod recheck;
mod released;
mod review;
mod sample;
mod set_up;
mod similar;
mod store;
mod verify;

use anyhow::Result;

pub use cli::Cli;
use cli::Command;

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Demo { out, running } => demo::run(out, running),
        Command::New(arguments) => new::run(arguments),
        Command::Verify(arguments) => verify::run(arguments),
        Command::Init { folder, assignment } => init::run(&folder, assignment.as_deref()),
        Command::Handout { folder, course, assignment } => {
            handout::run(&folder, course.as_deref(), &assignment)
        }
        Command::Grade(arguments) => grade::run(*arguments),
        Command::Review(arguments) => review::run(arguments),
        Command::Merge { folder, others } => merge::run(&folder, &others),
        Command::History { folder, student } => history::run(&folder, student.as_deref()),
        Command::Appeal(arguments) => appeal::run(arguments),
        Command::Recheck(arguments) => recheck::run(arguments),
        Command::Pair(arguments) => pair::run(arguments),
        Command::Sample(arguments) => sample::run(arguments),
        Command::Gradescope { zip, course, assignment } => {
            gradescope::run(&zip, course.as_deref(), &assignment)
        }
        Command::Autograde { root, prepare } => gradescope::autograde(&root, prepare),
        Command::ReadSource => crate::rust::reading::serve(),
    }
}
