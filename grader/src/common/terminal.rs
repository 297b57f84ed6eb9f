//! Everything that is written to the terminal goes through here.

use std::io::{self, IsTerminal, Write};

use console::style;
use indicatif::{ProgressBar, ProgressStyle};

use super::text::printable_lines;

fn wants_plain() -> bool {
    std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}

pub fn set_up() {
    if wants_plain() {
        console::set_colors_enabled(false);
        console::set_colors_enabled_stderr(false);
    }
}

/// Results go to standard output. A reader that has gone away is no error.
pub fn print(text: &str) {
    let _ = writeln!(io::stdout(), "{text}");
}

pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable_lines(text));
}

pub fn warn(text: &str) {
    let label = style("warning:").yellow().bold().for_stderr();
    let _ = writeln!(io::stderr(), "{label} {}", printable_lines(text));
}

pub fn error(error: &anyhow::Error) {
    let label = style("error:").red().bold().for_stderr();
    let _ = writeln!(io::stderr(), "{label} {}", printable_lines(&format!("{error:#}")));
}

/// A bar on a terminal; nothing where the output is piped or should be plain.
pub fn progress(doing: &str, length: usize) -> ProgressBar {
    if wants_plain() || !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let template = format!("{doing} [{{bar:30.green}}] {{pos}}/{{len}}, about {{eta}} left");
    let style = ProgressStyle::with_template(&template).expect("the template is valid");
    let bar = ProgressBar::new(length as u64).with_style(style.progress_chars("=> "));
    bar.enable_steady_tick(std::time::Duration::from_millis(250));
    bar
}
