//! What the model says, for `assignment.toml`, `sheet.md`, `handout/` and the hints of `mistakes/`.

use std::collections::BTreeMap;

use scrabble::{Scrabble, Tile};

use crate::published;
use crate::questions::Question;
use crate::racks::{Rack, number_in_words, rack_size, size_in_words, total_value, value};
use crate::rules;

/// A fact's name and its text. An empty text is false in `{% if %}`.
type Fact = (String, String);

pub fn facts() -> Vec<(String, String)> {
    [the_rack(), the_values(), the_twists(), the_public_checks()].concat()
}

fn fact(name: &str, text: impl ToString) -> Fact {
    (name.to_string(), text.to_string())
}

fn the_rack() -> Vec<Fact> {
    let size = rack_size();
    vec![
        fact("size", size),
        fact("size_word", size_in_words()),
        fact("last_place", size - 1),
        fact("one_fewer", number_in_words(size - 1)),
        fact("one_more", number_in_words(size + 1)),
        // One more letter makes each of these a rack.
        fact("run_of_a", "A".repeat(size - 1)),
        fact("run_of_b", "B".repeat(size - 1)),
        fact("example_rack", published::example()),
        fact("example_words", example_words()),
    ]
}

/// The first words of the sheet's example, each with the sum of its letters' values.
fn example_words() -> String {
    let words = model(published::example()).words();
    let show = |word: &String| format!("{word} ({})", total_value(word.as_bytes()));
    let shown = words.iter().take(2).map(show).collect::<Vec<_>>().join(" and ");
    match words.len() {
        0 => "no word at all".to_string(),
        1 | 2 => shown,
        _ => format!("{shown}, among others"),
    }
}

fn the_values() -> Vec<Fact> {
    let mut by_value: BTreeMap<u32, Vec<char>> = BTreeMap::new();
    for letter in b'A'..=b'Z' {
        by_value.entry(value(letter)).or_default().push(char::from(letter));
    }
    let rows =
        by_value.iter().map(|(value, letters)| format!("| {value} | {} |", joined(letters, " ")));
    let alike = by_value.iter().find(|(_, letters)| letters.len() > 1);
    let two_of_a_value = alike
        .map_or("Two letters may be worth the same".to_string(), |(value, letters)| {
            format!("{} and {} are both worth {value}", letters[0], letters[1])
        });
    vec![
        fact("two_of_a_value", two_of_a_value),
        fact("value_rows", joined(rows, "\n")),
        fact("values_a_to_z", joined((b'A'..=b'Z').map(value), ", ")),
    ]
}

fn the_twists() -> Vec<Fact> {
    let flag = |is_on: bool| if is_on { "yes" } else { "" };
    vec![
        fact("shortest_word", joined(Some(rules::SHORTEST_WORD).filter(|&length| length > 1), "")),
        fact("blank", joined(rules::BLANK.map(char::from), "")),
        fact("longest_word_first", flag(rules::LONGEST_WORD_FIRST)),
        fact("bonus_length", joined(rules::BONUS.map(|(length, _)| length), "")),
        fact("bonus_points", joined(rules::BONUS.map(|(_, points)| points), "")),
        fact("best_tile_doubled", flag(rules::BEST_TILE_DOUBLED)),
        fact("highest_score_first", flag(rules::HIGHEST_SCORE_FIRST)),
    ]
}

/// `rack_N` for each check N, and `answer_N` or `other_rack_N` where it has one.
fn the_public_checks() -> Vec<Fact> {
    let mut facts = Vec::new();
    for number in 1..=8 {
        let question = published::check(number);
        let mut add = |name: &str, text: String| facts.push((format!("{name}_{number}"), text));
        add("rack", question.racks()[0].to_string());
        match question {
            Question::Equality(_, other) => add("other_rack", other.to_string()),
            Question::Words(rack) => add("answer", model(rack).words().join(" ")),
            Question::Scores(rack) => add("answer", joined(model(rack).scores(), " ")),
            _ => {}
        }
    }
    facts
}

fn model(rack: Rack) -> Scrabble {
    let tiles: Vec<Tile> = rack.to_string().chars().map(Tile::with_letter).collect();
    Scrabble::with_tiles(&tiles).expect("the model takes as many tiles as it draws")
}

fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
