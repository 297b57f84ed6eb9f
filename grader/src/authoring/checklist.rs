//! The lines that `verify` and `doctor` print as they go.

use console::style;

use crate::common::{terminal, text};

#[derive(Default)]
pub struct Checklist {
    pub failed: usize,
}

impl Checklist {
    /// Says `claim` if there are no `problems`, and otherwise its `denial` and the problems.
    pub fn check(&mut self, [claim, denial]: [&str; 2], problems: &[String]) {
        self.failed += usize::from(!problems.is_empty());
        match problems {
            [] => self.note(claim),
            _ => print(&style("FAILED").red().bold().to_string(), denial, problems),
        }
    }

    /// What was found, or else `None`, once `denial` and the error have been said.
    pub fn keep<T>(&mut self, denial: &str, found: anyhow::Result<T>) -> Option<T> {
        found.inspect_err(|error| self.check(["", denial], &[format!("{error:#}")])).ok()
    }

    pub fn note(&self, claim: &str) {
        print(&style("ok    ").green().to_string(), claim, &[]);
    }

    /// Something to think about, which does not make the assignment unfit.
    pub fn advise(&self, advice: &str, details: &[String]) {
        print(&style("advice").yellow().to_string(), advice, details);
    }
}

fn print(label: &str, line: &str, details: &[String]) {
    terminal::print(&format!("{label}  {}", text::printable(line)));
    for line in details.iter().flat_map(|detail| detail.lines()) {
        terminal::print(format!("          {}", text::printable_lines(line)).trim_end());
    }
}
