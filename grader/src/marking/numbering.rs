//! Follows a test from the number that it had to the one that it has.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};

use super::marked::Marked;
use super::review::Review;
use crate::common::text;
use crate::overrides::{Change, Override, test_in_fault};

/// What a test is known by. Either part may change while it stays the same test.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub title: String,
    /// Empty where it is not known.
    content: String,
}

/// An assignment's tests, in the order of their numbers.
pub type TestList = Vec<Identity>;

/// The tests that a class was marked with.
pub fn list_of(submissions: &[Marked]) -> TestList {
    let lacks_contents = |marked: &&Marked| marked.tests.iter().all(|test| test.content.is_empty());
    let newest = submissions.iter().min_by_key(lacks_contents);
    let tests = newest.into_iter().flat_map(|marked| &marked.tests);
    tests
        .map(|test| Identity { title: test.title.clone(), content: test.content.clone() })
        .collect()
}

/// The number of the one test that `fits`.
fn only(list: &TestList, fits: impl Fn(&Identity) -> bool) -> Option<usize> {
    let mut found = (1..).zip(list).filter(|(_, test)| fits(test));
    found.next().filter(|_| found.next().is_none()).map(|(number, _)| number)
}

/// The number of the test with this title. `number` chooses among namesakes.
pub fn titled(list: &TestList, number: usize, title: &str) -> Option<usize> {
    let is_there = list.get(number - 1).is_some_and(|test| test.title == title);
    is_there.then_some(number).or_else(|| only(list, |test| test.title == title))
}

/// The number in `new` of the test that had `number` in `old`. It is found by its title and by its
/// content. `None` if neither finds it, or if either says that it is another test.
pub fn follow(old: &TestList, number: usize, new: &TestList) -> Option<usize> {
    let test = old.get(number.checked_sub(1)?)?;
    if old == new {
        return Some(number);
    }
    let by = |fits: &dyn Fn(&Identity) -> bool| only(old, fits).and(only(new, fits));
    let has_its_content = |other: &Identity| other.content == test.content;
    let is_in_place = old.iter().map(|test| &test.title).eq(new.iter().map(|test| &test.title));
    let by_title = is_in_place.then_some(number).or_else(|| by(&|other| other.title == test.title));
    let by_content = by(&has_its_content).filter(|_| !test.content.is_empty());
    let is_new = |part: fn(&Identity) -> &String, number: usize| {
        let found = part(&new[number - 1]);
        found == part(test) || old.iter().all(|other| part(other) != found)
    };
    match (by_title, by_content) {
        (Some(one), Some(other)) => (one == other).then_some(one),
        (Some(found), None) => is_new(|test| &test.content, found).then_some(found),
        (None, Some(found)) => is_new(|test| &test.title, found).then_some(found),
        (None, None) => by(&|other| other == test),
    }
}

/// An entry that was written for the `old` tests, with the numbers that they have in `new`.
pub fn renumbered(entry: &Override, [old, new]: [&TestList; 2]) -> Option<Override> {
    let today = |number: usize| match &entry.title {
        Some(title) if entry.test_number() == Some(number) => {
            follow(old, titled(old, number, title)?, new)
        }
        _ => follow(old, number, new),
    };
    let mut entry = entry.clone();
    if let Change::Test { test, .. } = &mut entry.change {
        *test = today(*test)?;
    }
    if let Some((number, way)) = entry.fault.as_deref().and_then(test_in_fault) {
        let way = way.map(|way| format!("-{way}")).unwrap_or_default();
        entry.fault = Some(format!("test-{}{way}", today(number)?));
    }
    Some(entry)
}

/// The key that an item had, or would have had, under the `old` tests.
pub fn former_key(item: &Review, [old, new]: [&TestList; 2]) -> Option<String> {
    static TESTS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\b([Tt]ests? )([0-9]+(?:(?:, | and )[0-9]+)*)").expect("a valid pattern")
    });
    let mut wordings = [item.message.clone(), item.message.replace('`', "")].into_iter();
    let about = wordings.find(|about| old != new && item.key == Review::key(item.kind, about));
    let Some(about) = about else { return Some(item.key.clone()) };
    let mut is_lost = false;
    let message = TESTS.replace_all(&about, |found: &Captures| {
        let numbers = found[2].split([',', ' ']).filter_map(|word| word.parse().ok());
        let was = |now| (1..=old.len()).find(|&number| follow(old, number, new) == Some(now));
        let numbers: Option<Vec<usize>> = numbers.map(was).collect();
        is_lost |= numbers.is_none();
        let mut numbers = numbers.unwrap_or_default();
        numbers.sort_unstable();
        let numbers: Vec<String> = numbers.iter().map(usize::to_string).collect();
        format!("{}{}", &found[1], text::list(&numbers))
    });
    (!is_lost).then(|| Review::key(item.kind, &message))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    /// "a1 b2" is two tests, each with a letter for its title and any digit for its content.
    fn list(tests: &str) -> TestList {
        let test = |test: &str| Identity { title: test[..1].into(), content: test[1..].into() };
        tests.split(' ').map(test).collect()
    }

    #[rstest]
    #[case::one_is_added("a1 b2", "c3 a1 b2", Some(3))]
    #[case::one_is_removed("a1 b2", "b2", Some(1))]
    #[case::reordered("a1 b2", "b2 a1", Some(1))]
    #[case::corrected("a1 b2", "b9 a1", Some(1))]
    #[case::renamed("a1 b2", "z2 a1", Some(1))]
    #[case::gone("a1 b2", "a1 c3", None)]
    #[case::titles_swapped("a1 b2", "b1 a2", None)]
    #[case::its_title_passes_to_another("a1 b2 c3", "a1 b3", None)]
    #[case::gone_and_another_has_its_cases("a2 b2", "a2", None)]
    #[case::namesakes("a1 a2", "a3 a1 a2", Some(3))]
    #[case::namesakes_swapped("a1 a2", "a2 a1", None)]
    #[case::twins("a1 a1", "b2 a1 a1", None)]
    #[case::an_older_grader_s("a b", "c3 a1 b2", Some(3))]
    #[case::an_older_grader_s_namesakes("a a", "a1 a2", Some(2))]
    fn the_second_test_is_followed(
        #[case] old: &str,
        #[case] new: &str,
        #[case] now: Option<usize>,
    ) {
        assert_eq!(follow(&list(old), 2, &list(new)), now);
    }
}
