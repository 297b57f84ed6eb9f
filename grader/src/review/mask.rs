//! Hides who a student is, wherever their work or its flags say so.

use std::ops::Range;

use regex::{Regex, RegexBuilder};
use serde_json::Value;

use crate::marking::Marked;
use crate::source::{self, TokenKind};

/// The fields of a student's view that hold sentences. The others hold keys, which must stay whole.
const PROSE: [&str; 6] = ["message", "reason", "text", "notes", "got", "differences"];

/// Finds a student's names and ids. `None` finds nothing.
pub struct Mask(Option<Regex>);

impl Mask {
    pub fn nothing() -> Self {
        Self(None)
    }

    pub fn of(marked: &Marked) -> Self {
        let mut words = vec![marked.id.clone()];
        let parts = |text: &str| -> Vec<String> {
            text.split(|mark: char| !mark.is_alphanumeric()).map(String::from).collect()
        };
        words.extend(parts(&marked.id).into_iter().filter(|part| part.len() > 3));
        for person in &marked.people {
            let name = parts(&person.name);
            let backwards: String = name.iter().rev().map(String::as_str).collect();
            let mailbox = person.email.split('@').next().unwrap_or_default().to_string();
            let ids = [&person.email, &person.student_id, &person.username, &person.platform_id];
            words.extend(
                ids.into_iter().cloned().chain([mailbox, name.concat(), backwards]).chain(name),
            );
        }
        // One letter is an initial, and a small number may be anything.
        words.retain(|word| word.chars().count() > if word.parse::<u32>().is_ok() { 3 } else { 1 });
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let pattern: Vec<String> = words.iter().map(|word| regex::escape(word)).collect();
        let found = RegexBuilder::new(&pattern.join("|")).case_insensitive(true).build();
        Self(found.ok().filter(|_| !words.is_empty()))
    }

    /// In comments and strings alone, since `max` may be a variable. No byte changes its place.
    pub fn code(&self, text: &str) -> String {
        let mut masked = text.to_string();
        let tokens = self.0.iter().flat_map(|_| source::tokens(text));
        for token in
            tokens.filter(|token| matches!(token.kind, TokenKind::Comment | TokenKind::Literal))
        {
            for Range { start, end } in self.found(token.text) {
                masked.replace_range(
                    token.start + start..token.start + end,
                    &"*".repeat(end - start),
                );
            }
        }
        masked
    }

    pub fn sentence(&self, text: &str) -> String {
        let mut masked = text.to_string();
        self.found(text).into_iter().rev().for_each(|place| masked.replace_range(place, "***"));
        masked
    }

    /// Masks the sentences of a view.
    pub fn view(&self, value: &mut Value, is_prose: bool) {
        match value {
            Value::String(text) if is_prose => *text = self.sentence(text),
            Value::Array(values) => values.iter_mut().for_each(|value| self.view(value, is_prose)),
            Value::Object(fields) => {
                fields
                    .iter_mut()
                    .for_each(|(name, value)| self.view(value, PROSE.contains(&name.as_str())));
            }
            _ => {}
        }
    }

    /// Whole words only. An underscore or a digit ends one, as in a file's name.
    fn found(&self, text: &str) -> Vec<Range<usize>> {
        let is_whole = |place: &Range<usize>| {
            let is_letter = |mark: char| mark.is_alphabetic() && mark < '\u{2e80}';
            !text[..place.start].ends_with(is_letter) && !text[place.end..].starts_with(is_letter)
        };
        let places =
            self.0.iter().flat_map(|words| words.find_iter(text)).map(|found| found.range());
        places.filter(is_whole).collect()
    }
}
