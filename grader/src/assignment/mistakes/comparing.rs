//! Mistakes in `==`.

use super::super::question::{Answer, Question};
use super::super::{Rack, WordList, score};
use super::{Mistake, Observed, explains};

type Equality = fn(Rack, Rack, &WordList) -> bool;

fn is_within(one: Rack, other: Rack) -> bool {
    one.0.iter().all(|tile| other.0.contains(tile))
}

fn codes(rack: Rack) -> impl Iterator<Item = u64> {
    rack.0.into_iter().map(u64::from)
}

fn values(rack: Rack) -> [u32; 7] {
    let mut values = rack.0.map(|tile| score(&char::from(tile).to_string()));
    values.sort_unstable();
    values
}

const COUNTS_MATTER: &str = "AAAAAAB and AAAAABB use the same letters, but are different racks. How many there are of each letter matters.";
const ONE_NUMBER: &str = "Different letters can come to the same number. Compare the tiles themselves, in a way that ignores their order.";
const BY_RESULT: &str =
    "Different racks can spell the same words, or none at all. Compare the tiles themselves.";

const KNOWN: [(&str, &str, &str, Equality); 14] = [
    (
        "eq-by-order",
        "Racks are compared in order",
        "The same tiles in another order are the same rack. What could you do to both racks first, so that order no longer matters?",
        |one, other, _| one == other,
    ),
    ("eq-as-sets", "Racks are compared as sets of letters", COUNTS_MATTER, |one, other, _| {
        is_within(one, other) && is_within(other, one)
    }),
    (
        "eq-by-contains",
        "It is only checked that each letter is somewhere in the other rack",
        COUNTS_MATTER,
        |one, other, _| is_within(one, other),
    ),
    (
        "eq-by-contains",
        "It is only checked that each letter is somewhere in the other rack",
        COUNTS_MATTER,
        |one, other, _| is_within(other, one),
    ),
    (
        "eq-by-sum",
        "Racks are compared by the sum of their character codes",
        ONE_NUMBER,
        |one, other, _| codes(one).sum::<u64>() == codes(other).sum::<u64>(),
    ),
    (
        "eq-by-product",
        "Racks are compared by the product of their character codes",
        ONE_NUMBER,
        |one, other, _| codes(one).product::<u64>() == codes(other).product::<u64>(),
    ),
    (
        "eq-by-xor",
        "Racks are compared by combining their character codes with XOR",
        ONE_NUMBER,
        |one, other, _| codes(one).chain(codes(other)).fold(0, |all, code| all ^ code) == 0,
    ),
    (
        "eq-by-value",
        "Racks are compared by the sum of their letters' values",
        ONE_NUMBER,
        |one, other, _| score(&one.to_string()) == score(&other.to_string()),
    ),
    (
        "eq-by-values",
        "Racks are compared by their letters' values",
        "A and E are both worth 1, but are different tiles.",
        |one, other, _| values(one) == values(other),
    ),
    (
        "eq-by-words",
        "Racks are compared by the words that they spell",
        BY_RESULT,
        |one, other, list| list.places(one) == list.places(other),
    ),
    ("eq-by-scores", "Racks are compared by their scores", BY_RESULT, |one, other, list| {
        list.scores_of(one) == list.scores_of(other)
    }),
    (
        "eq-any-shared",
        "One shared letter is enough to make racks equal",
        "You can only return true once every tile has been looked at.",
        |one, other, _| one.0.iter().any(|tile| other.0.contains(tile)),
    ),
    (
        "eq-always",
        "Every two racks are equal",
        "Check that you compare `self` with `other`, and compare the letters rather than, say, what `sort` returns.",
        |_, _, _| true,
    ),
    (
        "eq-never",
        "No two racks are equal",
        "Two separate racks can hold the same tiles. Follow your code with two that do.",
        |_, _, _| false,
    ),
];

pub fn diagnose(observed: &[Observed], list: &WordList) -> Option<Mistake> {
    let fits = |equal: Equality| {
        let compared =
            observed.iter().filter(|seen| matches!(seen.case.question, Question::Compare(..)));
        explains(compared, |seen| match (seen.case.question, seen.answer) {
            (Question::Compare(one, other), Answer::Truths(truths)) => {
                truths.starts_with(&[equal(one, other, list), equal(other, one, list)])
            }
            _ => false,
        })
    };
    KNOWN
        .iter()
        .find(|(.., equal)| fits(*equal))
        .map(|(id, name, hint, _)| Mistake::new(id, name, hint))
}
