//! All that the people of a class are called, and where a text has any of it.

use std::collections::{BTreeMap, HashSet};
use std::ops::{Bound, Range};
use std::sync::LazyLock;

use super::words::{self, Spelling};
use crate::platforms::intake::Person;

/// Names that are also words of English or of Rust. A model wrote the list.
static ORDINARY: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("ordinary.txt").split_whitespace().collect());

/// A shorter number is no id, and one that is up to two digits longer may still be anything.
const SHORTEST_ID: usize = 4;

/// A shorter word is not taken for two names that were run together.
const SHORTEST_OF_TWO: usize = 6;

/// How surely some words mean a person. The later is the surer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// "Will", or "4411".
    Ordinary,
    /// "Núñez", which is a name unless the class has another use for it.
    Single,
    /// "Will Long", or an address.
    Whole,
}

/// By their plain spelling, with one space between words.
#[derive(Default)]
pub struct Names(BTreeMap<String, Kind>);

impl Names {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add_person(&mut self, person: &Person) {
        let Person { name, email, student_id, username, platform_id, participant } = person;
        self.add_name(name);
        let mailboxes = [email, username].map(|id| id.split('@').next().unwrap_or_default());
        let ids = [email, student_id, username, platform_id, participant].map(String::as_str);
        ids.into_iter().chain(mailboxes).for_each(|id| self.add_id(id));
    }

    /// The whole of it, each part, and any two of its parts in either order.
    pub fn add_name(&mut self, name: &str) {
        self.add_id(name);
        for spelling in Spelling::BOTH {
            let parts = words::parts(name, spelling);
            for (place, part) in parts.iter().enumerate() {
                self.add(&[part]);
                for other in parts.iter().take(place).chain(parts.iter().skip(place + 1)) {
                    self.add(&[part, other]);
                    if kind_of(other) == Some(Kind::Single) && other.len() > 3 {
                        self.add(&[part.chars().take(1).chain(other.chars()).collect::<String>()]);
                    }
                }
                // A name in ideographs is one part, and all but its first is the given name.
                if part.starts_with(|letter| letter >= '\u{2e80}') {
                    self.add(&[part.chars().skip(1).collect::<String>()]);
                }
            }
            // "Brien" of "O'Brien", and "Ada" of "AdaQuill".
            for place in words::places(name).into_iter().filter(|place| place.len() > 2) {
                self.add(&[spelling.of(&name[place])]);
            }
        }
    }

    /// For one who is known only as a platform writes them: "quillada" may be "Ada Quill".
    pub fn add_run_together(&mut self, id: &str) {
        let parts = words::parts(id, Spelling::Bare);
        let mut names = parts.iter().filter(|part| part.contains(char::is_alphabetic));
        let (Some(name), None) = (names.next(), names.next()) else { return };
        for (cut, _) in name.char_indices().filter(|&(cut, _)| cut > 1 && cut + 1 < name.len()) {
            let (start, end) = name.split_at(cut);
            if name.len() >= SHORTEST_OF_TWO && !end.contains(char::is_numeric) {
                self.add(&[start, end]);
                self.add(&[end, start]);
            }
        }
    }

    /// Only the whole of it.
    pub fn add_id(&mut self, id: &str) {
        Spelling::BOTH.into_iter().for_each(|spelling| self.add(&words::parts(id, spelling)));
    }

    /// With spaces between the parts, and run together.
    fn add(&mut self, parts: &[impl AsRef<str>]) {
        let parts: Vec<&str> = parts.iter().map(AsRef::as_ref).collect();
        let mut insert = |key: String, kind: Option<Kind>| {
            if let Some(kind) = kind {
                let known = self.0.entry(key).or_insert(kind);
                *known = kind.max(*known);
            }
        };
        insert(parts.concat(), kind_of(&parts.concat()));
        if parts.len() > 1 {
            // "will do" and "test 1" may be said of anything.
            let is_a_phrase = parts.iter().any(|part| part.len() <= 2)
                && parts.iter().all(|part| kind_of(part) < Some(Kind::Single));
            let has_only_initials = parts.iter().all(|part| kind_of(part).is_none());
            let kind = if is_a_phrase { Kind::Ordinary } else { Kind::Whole };
            insert(parts.join(" "), Some(kind).filter(|_| !has_only_initials));
        }
    }

    /// The longest name at each word that begins one. They may overlap.
    pub fn find(&self, text: &str) -> Vec<(Range<usize>, Kind)> {
        let places = if self.is_empty() { Vec::new() } else { words::places(text) };
        let spellings = &Spelling::BOTH[..if text.is_ascii() { 1 } else { 2 }];
        let mut found = Vec::new();
        for first in 0..places.len() {
            let each = spellings.iter().filter_map(|&way| self.at(text, &places[first..], way));
            found.extend(each.max().map(|(end, kind)| (places[first].start..end, kind)));
        }
        // Don and Haven are not meant by "don't" and "haven't".
        found.retain(|(place, _)| !["'t", "’t"].iter().any(|t| text[place.end..].starts_with(t)));
        found
    }

    /// Where the longest name ends that begins with the first of `places`.
    fn at(&self, text: &str, places: &[Range<usize>], spelling: Spelling) -> Option<(usize, Kind)> {
        let (mut key, mut end, mut longest) = (String::new(), places[0].start, None);
        for place in places {
            let Some(joint) = words::joint(&text[end..place.start]) else { break };
            key.extend([joint, &spelling.of(&text[place.clone()])]);
            end = place.end;
            match self.0.range::<str, _>((Bound::Included(&*key), Bound::Unbounded)).next() {
                Some((name, &kind)) if *name == key => longest = Some((end, kind)),
                Some((name, _)) if name.starts_with(&key) => {}
                _ => break,
            }
        }
        longest
    }
}

/// `None` for an initial or a small number, which alone says nothing.
fn kind_of(word: &str) -> Option<Kind> {
    let singular = word.strip_suffix('s').filter(|stem| stem.len() > 3).unwrap_or(word);
    if word.bytes().all(|digit| digit.is_ascii_digit()) {
        let kind = if word.len() < SHORTEST_ID + 2 { Kind::Ordinary } else { Kind::Single };
        (word.len() >= SHORTEST_ID).then_some(kind)
    } else if ORDINARY.contains(word) || ORDINARY.contains(singular) {
        Some(Kind::Ordinary)
    } else {
        (word.chars().count() > 1).then_some(Kind::Single)
    }
}
