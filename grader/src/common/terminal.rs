//! Everything that is written to the terminal goes through here.

use std::io::{self, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use console::{Term, style};
use serde::{Deserialize, Serialize};

use super::progress;
use super::text::{printable, printable_lines};

const TICK: Duration = Duration::from_millis(200);

/// How long the grader is silent before a terminal shows progress.
const PAUSE: Duration = Duration::from_millis(500);

/// A log cannot be redrawn. It gets a line after the first of these, and then after each second.
const PAUSES_IN_A_LOG: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(10)];

/// One thing to show.
#[derive(Serialize, Deserialize)]
pub enum Output {
    /// It goes to standard output, and all else to standard error.
    Result(String),
    Note(String),
    Warning(String),
    Progress(String),
}

impl Output {
    pub fn map(self, change: fn(&str) -> String) -> Self {
        match self {
            Self::Result(text) => Self::Result(change(&text)),
            Self::Note(text) => Self::Note(change(&text)),
            Self::Warning(text) => Self::Warning(change(&text)),
            Self::Progress(text) => Self::Progress(change(&text)),
        }
    }
}

/// In a container, output is handed to the grader outside.
static RELAY: OnceLock<fn(Output)> = OnceLock::new();

struct Screen {
    silent_since: Instant,
    /// Whether the last thing written was a line of progress.
    shows_progress: bool,
}

fn screen() -> MutexGuard<'static, Screen> {
    static SCREEN: LazyLock<Mutex<Screen>> = LazyLock::new(|| {
        Mutex::new(Screen { silent_since: Instant::now(), shows_progress: false })
    });
    SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Follows `NO_COLOR`, and starts to show progress.
pub fn set_up() {
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        console::set_colors_enabled(false);
        console::set_colors_enabled_stderr(false);
    }
    std::thread::spawn(|| {
        loop {
            show(Output::Progress(progress::line()));
            std::thread::sleep(TICK);
        }
    });
}

/// From now on, all output is given to `relay`.
pub fn relay_to(relay: fn(Output)) {
    let _ = RELAY.set(relay);
}

pub fn print(text: &str) {
    show(Output::Result(text.into()));
}

pub fn note(text: &str) {
    show(Output::Note(text.into()));
}

pub fn warn(text: &str) {
    show(Output::Warning(text.into()));
}

pub fn error(error: &anyhow::Error) {
    let label = style("error:").red().bold().for_stderr();
    screen().write(io::stderr(), &format!("{label} {}", printable_lines(&format!("{error:#}"))));
}

/// Leaves no line of progress under the shell's prompt.
pub fn finish() {
    let mut screen = screen();
    screen.clear();
    screen.silent_since = Instant::now();
}

pub fn show(output: Output) {
    if let Some(relay) = RELAY.get() {
        return relay(output);
    }
    match output {
        Output::Result(text) => screen().write(io::stdout(), &text),
        Output::Note(text) => screen().write(io::stderr(), &printable_lines(&text)),
        Output::Warning(text) => {
            let label = style("warning:").yellow().bold().for_stderr();
            screen().write(io::stderr(), &format!("{label} {}", printable_lines(&text)));
        }
        Output::Progress(line) => screen().progress(&printable(&line)),
    }
}

/// Standard error, if a line can be drawn again there.
fn live() -> Option<Term> {
    Some(Term::stderr()).filter(|term| term.is_term() && !console::is_dumb())
}

impl Screen {
    /// A reader that has gone away is no error.
    fn write(&mut self, mut stream: impl Write, text: &str) {
        self.clear();
        let _ = writeln!(stream, "{text}");
        self.silent_since = Instant::now();
    }

    fn clear(&mut self) {
        if std::mem::take(&mut self.shows_progress) {
            let _ = live().map(|term| term.clear_line());
        }
    }

    fn progress(&mut self, line: &str) {
        let silence = self.silent_since.elapsed();
        match live() {
            _ if line.is_empty() => return self.clear(),
            Some(term) if silence >= PAUSE => {
                let (line, width) = (format!("{line} [{} s]", silence.as_secs()), term.size().1);
                let line =
                    console::truncate_str(&line, usize::from(width).saturating_sub(1), "...");
                let _ = term.clear_line().and_then(|()| term.write_str(&line));
            }
            None if silence >= PAUSES_IN_A_LOG[usize::from(self.shows_progress)] => {
                self.write(io::stderr(), &format!("... {line}"));
            }
            _ => return,
        }
        self.shows_progress = true;
    }
}
