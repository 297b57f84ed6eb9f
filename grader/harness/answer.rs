//! The channel back to the grader: one line of JSON for each answer.

use std::fs::File;
use std::io::{self, Write};
use std::sync::OnceLock;

/// Far beyond any right answer. A wrong one can be the whole word list.
const MOST_BYTES: usize = 256 << 10;
const MOST_IN_ONE_TEXT: usize = 1000;

static CHANNEL: OnceLock<File> = OnceLock::new();

pub enum Answer {
    Text(String),
    Texts(Vec<String>),
    Numbers(Vec<u32>),
    Truths(Vec<bool>),
    Accepted,
    Refused(usize),
    Panic { message: String, place: String },
    Stub(String),
}

/// Takes standard output for the answers, and sends what the submission prints nowhere.
pub fn open_channel() {
    let _ = CHANNEL.set(take_standard_output().expect("a channel for the answers"));
    write_line("ready".to_string());
}

#[cfg(unix)]
fn take_standard_output() -> io::Result<File> {
    use std::os::fd::{AsFd, AsRawFd};
    unsafe extern "C" {
        fn dup2(from: i32, to: i32) -> i32;
    }
    let channel = io::stdout().as_fd().try_clone_to_owned()?;
    let nowhere = File::options().write(true).open("/dev/null")?;
    // SAFETY: both numbers are open files, and nothing has been printed yet.
    if unsafe { dup2(nowhere.as_raw_fd(), 1) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(channel.into())
}

#[cfg(windows)]
fn take_standard_output() -> io::Result<File> {
    use std::os::windows::io::{AsHandle, IntoRawHandle, RawHandle};
    const STANDARD_OUTPUT: u32 = -11_i32 as u32;
    unsafe extern "system" {
        fn SetStdHandle(which: u32, handle: RawHandle) -> i32;
    }
    let channel = io::stdout().as_handle().try_clone_to_owned()?;
    let nowhere = File::options().write(true).open("NUL")?;
    // SAFETY: the handle is open, and is never closed.
    if unsafe { SetStdHandle(STANDARD_OUTPUT, nowhere.into_raw_handle()) } == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(channel.into())
}

pub fn send(answer: &Answer) {
    write_line(match answer {
        Answer::Text(text) => format!(r#"{{"text":{}}}"#, quote(text)),
        Answer::Texts(texts) => list("texts", texts.iter().map(|text| quote(text))),
        Answer::Numbers(numbers) => list("numbers", numbers.iter().map(u32::to_string)),
        Answer::Truths(truths) => list("truths", truths.iter().map(bool::to_string)),
        Answer::Accepted => r#""accepted""#.to_string(),
        Answer::Refused(found) => format!(r#"{{"refused":{found}}}"#),
        Answer::Panic { message, place } => {
            format!(r#"{{"panic":{{"message":{},"place":{}}}}}"#, quote(message), quote(place))
        }
        Answer::Stub(function) => format!(r#"{{"stub":{}}}"#, quote(function)),
    });
}

fn write_line(mut line: String) {
    line.push('\n');
    let mut channel = CHANNEL.get().expect("an open channel");
    if channel.write_all(line.as_bytes()).is_err() {
        std::process::exit(1);
    }
}

fn list(name: &str, items: impl Iterator<Item = String>) -> String {
    let mut json = format!(r#"{{"{name}":["#);
    for (index, item) in items.enumerate() {
        if json.len() > MOST_BYTES {
            break;
        } else if index > 0 {
            json.push(',');
        }
        json += &item;
    }
    json + "]}"
}

fn quote(text: &str) -> String {
    let mut json = String::with_capacity(text.len().min(MOST_IN_ONE_TEXT) + 2);
    json.push('"');
    for character in text.chars().take(MOST_IN_ONE_TEXT) {
        match character {
            '"' | '\\' | '\0'..' ' => json += &format!("\\u{:04x}", u32::from(character)),
            _ => json.push(character),
        }
    }
    json + "\""
}
