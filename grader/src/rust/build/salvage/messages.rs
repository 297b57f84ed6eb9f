//! What the student is told of each error.

use super::state::Salvage;
use crate::assignment::Function;
use crate::common::sources::Sources;
use crate::common::text;
use crate::evidence::Message;
use crate::rust::build::diagnostics::{Error, Spot};
use crate::rust::build::harness::SUPPORT;
use crate::source::{self, Outline, stub};

/// Nobody mends more at one sitting.
const MOST_SHOWN: usize = 10;

/// A path that begins with one of these lacks a `use std::...`, and not a crate.
const MODULES_OF_STD: &str = "any array borrow boxed cell char cmp collections convert env error f32 f64 fmt fs hash \
    hash_map io iter marker mem mpsc num ops panic path process ptr rc slice str string sync thread time vec";

impl Salvage<'_> {
    /// Notes errors for the student, each once.
    pub fn report<'e>(&mut self, errors: impl IntoIterator<Item = &'e Error>) {
        for error in errors {
            let spot = error.spots_in(&self.code).pop();
            let message = match spot {
                None => Message::new(None, None, &format!("error: {}", error.message)),
                Some(spot) if self.is_our_doing(error, spot) => continue,
                Some(spot) => {
                    // rustc goes on to suggest `cargo add`, which would not help.
                    let text = match self.crate_not_offered(error, spot) {
                        Some(ours) => {
                            ours + &error
                                .rendered
                                .split_inclusive('\n')
                                .filter(|line| !line.contains("cargo add"))
                                .collect::<String>()
                        }
                        None => error.rendered.clone(),
                    };
                    let is_theirs = self.original.get(&spot.path).is_some();
                    Message::new(
                        is_theirs.then_some(&*spot.path),
                        is_theirs.then_some(spot.line),
                        &text,
                    )
                }
            };
            self.add_message(message);
        }
    }

    /// Says that other code cannot call `function`.
    pub(super) fn report_uncallable(&mut self, function: &Function) {
        let defined = self.definition_of(function).and_then(|(path, _)| {
            let text = self.original.get(path)?;
            let item = Outline::of(text).function(&function.owner, &function.name)?.clone();
            Some((path.to_string(), text::line_of(text, item.head)))
        });
        let (fault, path, line) = match defined {
            Some((path, line)) => ("is private", path, Some(line)),
            None => ("is missing", function.file.clone(), None),
        };
        let text = format!(
            "error: `{}` {fault}\n --> {path}{}{}",
            function.label,
            line.map(|line| format!(":{line}")).unwrap_or_default(),
            function
                .as_given()
                .map(|given| format!("\n  = it must be {given}"))
                .unwrap_or_default(),
        );
        self.add_message(Message::new(Some(&path), line, &text));
    }

    pub fn add_message(&mut self, message: Message) {
        let is_repeated = |old: &Message| {
            old.text.lines().next() == message.text.lines().next()
                && (&old.file, old.line) == (&message.file, message.line)
        };
        if self.messages.len() < MOST_SHOWN && !self.messages.iter().any(is_repeated) {
            self.messages.push(message);
        }
    }

    /// What rustc says of our own text, or of what we took out, would only puzzle.
    fn is_our_doing(&self, error: &Error, spot: &Spot) -> bool {
        let names_what_went = source::words(spot.text(&self.code))
            .any(|word| self.removed.iter().any(|name| name == word));
        let is_about_a_field = error.has_code(&["E0026", "E0560", "E0609", "E0610", "E0615"]);
        let is_in_our_text = stub::is_in(&error.rendered)
            || error.rendered.contains(SUPPORT)
            || self.quotes_a_changed_line(error);
        !self.messages.is_empty()
            && (is_in_our_text
                || self.replaced_files.contains(&spot.path)
                || ((error.is_unresolved() || is_about_a_field) && names_what_went))
    }

    /// Whether rustc prints any line that is not as the student wrote it.
    fn quotes_a_changed_line(&self, error: &Error) -> bool {
        let mut path = "";
        error.rendered.lines().map(str::trim_start).any(|line| {
            if let Some(place) = line.strip_prefix("--> ").or(line.strip_prefix("::: ")) {
                path = place.split(':').next().unwrap_or_default();
            }
            let number = line.split(' ').next().and_then(|first| first.parse::<usize>().ok());
            let line_of = |files: &Sources| {
                let text = files.get(path)?.lines().nth(number?.checked_sub(1)?)?;
                Some(text.trim().to_string())
            };
            self.original.get(path).is_some() && line_of(&self.original) != line_of(&self.code)
        })
    }

    /// The lines that go before an error about a crate which the assignment does not depend on.
    fn crate_not_offered(&self, error: &Error, spot: &Spot) -> Option<String> {
        let mut words = source::words(spot.text(&self.code));
        let name = words
            .find(|word| !["extern", "crate"].contains(word) || !error.has_code(&["E0463"]))?;
        let before = self.code.get(&spot.path)?.get(..spot.range.start)?;
        let is_within_a_path = before
            .trim_end()
            .trim_end_matches(['{', ','])
            .trim_end()
            .strip_suffix("::")
            .is_some_and(|start| {
                start.ends_with(|last: char| last.is_alphanumeric() || last == '_')
            });
        let is_in_a_list = source::written_uses(before).len()
            < source::words(before).filter(|word| *word == "use").count()
            && before.rsplit("use ").next().is_some_and(|start| start.contains("::{"));
        let declares = |(_, text): (&str, &str)| {
            source::code(text).windows(2).any(|pair| pair[0].text == "mod" && pair[1].text == name)
        };
        let is_known = source::is_keyword(name)
            || ["std", "core", "alloc", &self.interface.library].contains(&name)
            || MODULES_OF_STD.split_whitespace().any(|module| module == name)
            || self.offered.iter().any(|offered| offered == name)
            || self.code.rust().chain(self.original.rust()).any(declares);
        // Where the crate is there and only lacks an item, rustc points at the whole path.
        let is_a_crate = error.has_code(&["E0432", "E0433", "E0463"])
            && name.starts_with(char::is_lowercase)
            && !spot.text(&self.code).contains("::");
        let offered: Vec<String> = ["std".to_string()]
            .iter()
            .chain(&self.offered)
            .map(|name| format!("`{name}`"))
            .collect();
        (is_a_crate && !is_within_a_path && !is_in_a_list && !is_known).then(|| {
            format!(
                "error: this assignment does not offer the crate `{name}`\n  = you can use {}. \
                 For any other, the assignment must allow it and your Cargo.toml must list it\n\n",
                text::list(&offered)
            )
        })
    }
}
