//! Ids and names, reduced to forms that are equal whenever they mean the same person.

use unicode_normalization::UnicodeNormalization;

use crate::platforms::intake::Person;

/// What a submission or a row may be looked up by. An empty key matches nothing.
pub type Keys = Vec<String>;

/// Spreadsheets drop leading zeros, and nobody minds letter case.
pub fn normal_id(id: &str) -> String {
    let id = id.trim().nfc().collect::<String>().to_lowercase();
    if id.bytes().all(|digit| digit.is_ascii_digit()) {
        id.trim_start_matches('0').to_string()
    } else {
        id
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
    let is_kept = |letter: &char| letter.is_alphanumeric() || letter.is_whitespace();
    let folded: String =
        name.replace([',', '_'], " ").to_lowercase().nfd().filter(is_kept).collect();
    let words: Vec<&str> = folded.split_whitespace().collect();
    (0..words.len()).map(|first| [&words[first..], &words[..first]].concat().concat()).collect()
}

/// A name without accents or spaces, with its words as they stand.
pub fn name_as_written(name: &str) -> Keys {
    name_in_any_order(name).into_iter().take(1).collect()
}
