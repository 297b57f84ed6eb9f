//! The private channel to the grader: requests come in, and a line of JSON answers each.
//!
//! Standard input and output are taken over before any of the submission's code runs. Every line
//! also begins with a password that is new for each run, so nothing that is printed is believed.

use std::fs::File;
use std::io::{self, Write};
use std::sync::OnceLock;

static CHANNEL: OnceLock<(String, File)> = OnceLock::new();

/// How one request ended.
pub enum Reply {
    /// The test passed.
    Passed,
    /// The test returned an error, or did not panic as it should.
    Failed(String),
    /// What a comparison observed, or the JSON that was asked for.
    Value(String),
    Panic {
        message: String,
        place: String,
    },
    /// The named function was reached, which the grader had replaced by a stub.
    Stub(String),
}

/// Returns the requests, one on each line.
pub fn open() -> String {
    let input = io::read_to_string(io::stdin()).expect("the requests");
    let (password, requests) = input.split_once('\n').expect("a password");
    let file = take_over().expect("a channel for the replies");
    assert!(CHANNEL.set((password.to_string(), file)).is_ok(), "the channel is open already");
    write_line("ready");
    requests.to_string()
}

/// Returns standard output, and leaves it and standard input leading nowhere.
#[cfg(unix)]
fn take_over() -> io::Result<File> {
    use std::os::fd::{AsFd, AsRawFd};
    unsafe extern "C" {
        fn dup2(from: i32, to: i32) -> i32;
    }
    let channel = io::stdout().as_fd().try_clone_to_owned()?;
    let nowhere = File::options().read(true).write(true).open("/dev/null")?;
    for standard in [0, 1] {
        // SAFETY: both numbers are open files, and nothing has been printed yet.
        if unsafe { dup2(nowhere.as_raw_fd(), standard) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(channel.into())
}

#[cfg(windows)]
fn take_over() -> io::Result<File> {
    use std::os::windows::io::{AsHandle, IntoRawHandle, RawHandle};
    const STANDARD_INPUT_AND_OUTPUT: [i32; 2] = [-10, -11];
    unsafe extern "system" {
        fn SetStdHandle(which: i32, handle: RawHandle) -> i32;
    }
    let channel = io::stdout().as_handle().try_clone_to_owned()?;
    let nowhere = File::options().read(true).write(true).open("NUL")?.into_raw_handle();
    for standard in STANDARD_INPUT_AND_OUTPUT {
        // SAFETY: the handle is open, and is never closed.
        if unsafe { SetStdHandle(standard, nowhere) } == 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(channel.into())
}

pub fn send(reply: &Reply) {
    let brief = |text: &str| quote(&text.chars().take(2000).collect::<String>());
    write_line(&match reply {
        Reply::Passed => r#""passed""#.to_string(),
        Reply::Failed(message) => format!(r#"{{"failed":{}}}"#, brief(message)),
        Reply::Value(text) => format!(r#"{{"value":{}}}"#, quote(text)),
        Reply::Panic { message, place } => {
            format!(r#"{{"panic":{{"message":{},"place":{}}}}}"#, brief(message), brief(place))
        }
        Reply::Stub(function) => format!(r#"{{"stub":{}}}"#, brief(function)),
    });
}

/// Says that the request which is answered next has drawn random numbers.
pub fn note_a_draw() {
    write_line("drew");
}

fn write_line(text: &str) {
    let (password, file) = CHANNEL.get().expect("an open channel");
    if { file }.write_all(format!("{password}{text}\n").as_bytes()).is_err() {
        std::process::exit(1);
    }
}

/// `text` as a JSON string.
pub fn quote(text: &str) -> String {
    let mut json = String::with_capacity(text.len() + 2);
    json.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => json.extend(['\\', character]),
            '\0'..='\x1f' => json += &format!("\\u{:04x}", u32::from(character)),
            _ => json.push(character),
        }
    }
    json + "\""
}

/// Items that are JSON already, as a JSON list.
pub fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}
