//! Ids and names, reduced to forms that are equal whenever they mean the same person.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::saved_id;
use crate::platforms::intake::Person;

/// What a submission or a row may be looked up by. An empty key matches nothing.
pub type Keys = Vec<String>;

/// Spreadsheets drop leading zeros and write numbers in their own way, and nobody minds letter case.
/// An id that a spreadsheet has rounded is as good as unknown.
pub fn normal_id(id: &str) -> String {
    let id = saved_id::read(id).unwrap_or_default().nfc().collect::<String>().to_lowercase();
    match id.trim_start_matches('0') {
        "" if !id.is_empty() => "0".to_string(),
        short if short.bytes().all(|digit| digit.is_ascii_digit()) => short.to_string(),
        _ => id,
    }
}

/// Every id of a person, each in a place of its own. The username is last.
pub fn ids(person: &Person) -> [String; 5] {
    [&person.platform_id, &person.participant, &person.student_id, &person.email, &person.username]
        .map(|id| normal_id(id))
}

/// Ids that match only another of their kind: an address an address, and so on.
pub fn ids_with_kinds(person: &Person) -> Keys {
    let known = ids(person).into_iter().enumerate().filter(|(_, id)| !id.is_empty());
    known.map(|(kind, id)| format!("{kind} {id}")).collect()
}

/// The ids that people know themselves by, with the part of each address before its `@`.
pub fn everyday_ids(person: &Person) -> Keys {
    let [_, _, student_id, email, username] = ids(person);
    let mailbox = |address: &str| address.split('@').next().unwrap_or_default().to_string();
    vec![student_id, mailbox(&email), mailbox(&username), email, username]
}

/// A name without accents or spaces, starting from each of its words in turn:
/// Canvas runs a name together with the surname first.
pub fn name_in_any_order(name: &str) -> Keys {
    let words = words(name);
    let from = |first| words[first..].iter().chain(&words[..first]).map(String::as_str);
    (0..words.len()).map(|first| join_words(from(first))).collect()
}

/// Whether two names have a word in common, as most have after a change of name.
pub fn share_a_word(one: &str, other: &str) -> bool {
    let others = words(other);
    words(one).iter().any(|word| others.contains(word))
}

/// Whether a name that Canvas has run together has a word of the `other` in it.
pub fn holds_a_word(run_together: &str, other: &str) -> bool {
    let whole = words(run_together).concat();
    words(other).iter().any(|word| whole.contains(word))
}

/// In lower case, without accents or punctuation. "Lab 1-11" keeps its two numbers apart.
fn words(name: &str) -> Vec<String> {
    let name: String = name.to_lowercase().nfd().filter(|&mark| !is_combining_mark(mark)).collect();
    let words = name.split(|mark: char| mark.is_whitespace() || ",_".contains(mark));
    let plain = |word: &str| join_words(word.split(|mark: char| !mark.is_alphanumeric()));
    words.map(plain).filter(|word| !word.is_empty()).collect()
}

/// A name without accents or spaces, with its words as they stand.
pub fn name_as_written(name: &str) -> Keys {
    name_in_any_order(name).into_iter().take(1).collect()
}

/// Runs words together, with a `-` between two numbers.
pub fn join_words<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words.into_iter().fold(String::new(), |joined, word| {
        let are_numbers = joined.ends_with(char::is_numeric) && word.starts_with(char::is_numeric);
        joined + if are_numbers { "-" } else { "" } + word
    })
}
