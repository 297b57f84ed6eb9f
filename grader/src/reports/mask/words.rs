//! Text as words that are the same however a name is typed.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The two ways to write a name in plain letters: "Müller" is "muller" and "mueller".
#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    Bare,
    SpeltOut,
}

impl Spelling {
    pub const BOTH: [Self; 2] = [Self::Bare, Self::SpeltOut];

    /// Without capitals or accents.
    pub fn of(self, word: &str) -> String {
        if word.is_ascii() {
            return word.to_ascii_lowercase();
        }
        let mut plain = String::new();
        for letter in word.nfkc().flat_map(char::to_lowercase) {
            match self.replacement(letter) {
                Some(letters) => plain += letters,
                None => plain.extend(letter.nfd().filter(|&mark| !is_combining_mark(mark))),
            }
        }
        plain
    }

    /// For a letter that is more than a plain one with an accent.
    fn replacement(self, letter: char) -> Option<&'static str> {
        Some(match (letter, self) {
            ('ä', Self::SpeltOut) | ('æ', _) => "ae",
            ('ö' | 'ø', Self::SpeltOut) | ('œ', _) => "oe",
            ('ü', Self::SpeltOut) => "ue",
            ('å', Self::SpeltOut) => "aa",
            ('đ', Self::SpeltOut) => "dj",
            ('đ' | 'ð', _) => "d",
            ('ø' | 'ɔ', _) => "o",
            ('ə' | 'ɛ', _) => "e",
            ('ß', _) => "ss",
            ('þ', _) => "th",
            ('ħ', _) => "h",
            ('ı', _) => "i",
            ('ł', _) => "l",
            ('ŋ', _) => "n",
            ('ς', _) => "σ",
            _ => return None,
        })
    }
}

const APOSTROPHES: [char; 6] = ['\'', '’', '‘', '´', 'ʻ', 'ʼ'];

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Digit,
    Capital,
    Small,
    /// Of a script that has no spaces between its words.
    Ideograph,
}

fn sign(character: char) -> Option<Sign> {
    match character {
        _ if character.is_numeric() => Some(Sign::Digit),
        _ if !character.is_alphabetic() || APOSTROPHES.contains(&character) => None,
        _ if character.is_uppercase() => Some(Sign::Capital),
        '\u{2e80}'.. => Some(Sign::Ideograph),
        _ => Some(Sign::Small),
    }
}

/// Where each word is. `adaQuill_2` has three, and each ideograph is one.
pub fn places(text: &str) -> Vec<Range<usize>> {
    let (mut places, mut last): (Vec<Range<usize>>, _) = (Vec::new(), None);
    for (start, character) in text.char_indices() {
        let is_an_accent = !character.is_ascii() && is_combining_mark(character);
        let own = if is_an_accent { last } else { sign(character) };
        let goes_on = is_an_accent
            || (own == last && own != Some(Sign::Ideograph))
            || (last, own) == (Some(Sign::Capital), Some(Sign::Small));
        let end = start + character.len_utf8();
        match places.last_mut() {
            _ if own.is_none() => {}
            Some(place) if goes_on => place.end = end,
            _ => places.push(start..end),
        }
        last = own;
    }
    places
}

/// What stands for the `gap` between two words of one name: nothing in "O'Brien", and a space in
/// "Quill, Ada". `None` if no name has such a gap.
pub fn joint(gap: &str) -> Option<&'static str> {
    if gap.trim_matches(APOSTROPHES).is_empty() && gap.chars().count() <= 1 {
        return Some("");
    }
    let parts_a_name = |mark: char| " \t\u{a0}\u{3000}_-‑.,@+·".contains(mark);
    (gap.chars().count() <= 3 && gap.chars().all(parts_a_name)).then_some(" ")
}

/// The parts of a name or an id: "Siobhán O’Brien" has "siobhan" and "obrien".
pub fn parts(name: &str, spelling: Spelling) -> Vec<String> {
    let (mut parts, mut end): (Vec<String>, _) = (Vec::new(), 0);
    for place in places(name) {
        let word = spelling.of(&name[place.clone()]);
        match parts.last_mut() {
            Some(part) if joint(&name[end..place.start]) == Some("") => *part += &word,
            _ => parts.push(word),
        }
        end = place.end;
    }
    parts
}
