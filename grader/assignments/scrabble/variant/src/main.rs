//! Lists the words of a rack, and then their scores: `cargo run -- RACK`.

use std::io::{self, Write};
use std::process::ExitCode;

use scrabble::{Scrabble, Tile};

const USAGE: &str = "Usage: scrabble [RACK]

Lists the words that a rack spells, and then their scores.
RACK has a letter for each tile{% if word_twist == "blank" %}, or ? for a blank{% endif %}. Leave it out to draw a random rack.";

fn main() -> ExitCode {
    // `args` would panic on an argument that is not Unicode; `args_os` does not.
    let arguments: Vec<String> = std::env::args_os()
        .skip(1)
        .map(|argument| argument.to_string_lossy().into_owned())
        .collect();

    let rack = match arguments.as_slice() {
        [] => Ok(Scrabble::new()),
        [flag] if flag == "-h" || flag == "--help" => return print(USAGE),
        [letters] => read_rack(letters),
        _ => Err("give one rack, with no spaces between its letters".to_string()),
    };

    match rack {
        Ok(rack) => print(&describe(&rack)),
        Err(problem) => {
            eprintln!("error: {problem}\n\n{USAGE}");
            ExitCode::from(2)
        }
    }
}

/// Turns what the user typed into a rack, or says what is wrong with it.
fn read_rack(letters: &str) -> Result<Scrabble, String> {
    let mut tiles = Vec::new();
    for letter in letters.chars() {
        if !letter.is_ascii_alphabetic(){% if word_twist == "blank" %} && letter != '?'{% endif %} {
            return Err(format!("{letter:?} is not a letter from A to Z"));
        }
        tiles.push(Tile::with_letter(letter.to_ascii_uppercase()));
    }
    Scrabble::with_tiles(&tiles).map_err(|error| error.to_string())
}

/// A heading, a line for each word, and a line of scores.
fn describe(rack: &Scrabble) -> String {
    let words = rack.words();
    let mut text = match words.len() {
        0 => format!("{} spells no words.", rack.letters()),
        1 => format!("{} spells 1 word:", rack.letters()),
        count => format!("{} spells {count} words:", rack.letters()),
    };
    for word in &words {
        text += &format!("\n{word}");
    }
    // The scores have an order of their own, so they cannot stand beside their words.
    if !words.is_empty() {
        text += &format!("\nScores: {:?}", rack.scores());
    }
    text
}

/// Like `println!`, but calm when the reader stops early, as `| head` does.
fn print(text: &str) -> ExitCode {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: cannot write the output: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
