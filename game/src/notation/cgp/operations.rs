//! What may follow a position, such as `lex CSW19; bb 50;`. None that bears on a play is passed
//! over in silence.

use crate::engine::rules::BONUS_FOR_ALL_TILES;
use crate::engine::{Layout, RACK_SIZE};
use crate::notation::{layouts, quoted};

const RULES: [&str; 8] = ["bb", "bdn", "cr", "etl", "ld", "lex", "mcnz", "var"];
/// The game's id, its last move, what is known of the other rack, and its clocks.
const REMARKS: [&str; 6] = ["gid", "lm", "oru", "ti", "tmr", "to"];
const BUILT_IN_LIST: &str = "CSW19";

/// Each code, in lower case, with its first operand.
fn operations(line: &str) -> Vec<(String, &str)> {
    let mut found = Vec::new();
    for (index, part) in line.split(';').enumerate() {
        let mut words = part.split_whitespace().skip(if index == 0 { 4 } else { 0 });
        let mut is_first = true;
        while let Some(word) = words.next() {
            // MAGPIE writes `-lex CSW21 -bb 35`, so a rule counts with no semicolon before it.
            let code = word.trim_start_matches('-').to_ascii_lowercase();
            let is_code = code.starts_with(|mark: char| mark.is_ascii_alphabetic());
            if is_first && is_code || RULES.contains(&code.as_str()) {
                let operand = if code == "oru" { None } else { words.next() };
                found.push((code, operand.unwrap_or_default()));
                is_first = false;
            }
        }
    }
    found
}

/// Refuses an operation that states a rule which is not this game's.
pub fn check(line: &str, layout: &Layout, players: usize) -> Result<(), String> {
    for (code, operand) in operations(line) {
        let is = |ours: &str| operand.eq_ignore_ascii_case(ours);
        let ours = match code.as_str() {
            "bb" if operand.parse() != Ok(BONUS_FOR_ALL_TILES) => {
                format!("all seven tiles earn {BONUS_FOR_ALL_TILES} here")
            }
            // The format gives names no meaning, so a board that the user chose answers to any.
            "bdn" if !layouts::is_standard(operand) && *layout == Layout::standard() => {
                "give that board's file with --board".into()
            }
            "cr" if !is("void") => "every word is checked here, so there are no challenges".into(),
            "etl" if operand.parse() != Ok(RACK_SIZE) => {
                format!("an exchange needs {RACK_SIZE} tiles in the bag here")
            }
            "ld" if !is("english") => "there are only the English tiles here".into(),
            "mcnz" if operand.parse() != Ok(3 * players.max(2)) => {
                "a game ends after three scoreless turns each here".into()
            }
            "var" if !is("classic") => "there is only the classic game here".into(),
            _ => continue,
        };
        let operation = quoted(format!("{code} {operand}").trim_end());
        return Err(format!("the operation {operation} cannot be followed: {ours}"));
    }
    Ok(())
}

/// For the operations of a position that may or may not matter: an unknown one, and a word list
/// that is not the built-in one, unless the user has chosen a list.
pub fn warnings(line: &str, is_list_chosen: bool) -> Vec<String> {
    let warning = |(code, operand): (String, &str)| match code.as_str() {
        "lex" if !is_list_chosen && !operand.eq_ignore_ascii_case(BUILT_IN_LIST) => Some(format!(
            "the operation {} is not followed: the words are those of {BUILT_IN_LIST}, unless --words gives others",
            quoted(&format!("lex {operand}"))
        )),
        known if RULES.contains(&known) || REMARKS.contains(&known) => None,
        _ => Some(format!("the operation {} is unknown, and is not followed", quoted(&code))),
    };
    operations(line).into_iter().filter_map(warning).collect()
}
