//! Mistakes in `letters`, `with_tiles` and the two `new`s.

use super::super::question::{Answer, Question};
use super::super::randomness::Flaw;
use super::{Diagnosis, Mistake, Observed, explains};

/// An id, a name, a hint, and whether an answer fits.
type Known<Fits> = (&'static str, &'static str, &'static str, Fits);
type FitsLetters = fn(&str, &str) -> bool;
type FitsCount = fn(usize, &Answer) -> bool;

/// Each is given the rack's letters, and what `letters` returned.
const IN_LETTERS: [Known<FitsLetters>; 6] = [
    (
        "letters-sorted",
        "The letters come back sorted",
        "`letters` must keep the rack's own order. Look for a sort, there or in `with_tiles`: whatever needs sorted letters can sort a copy.",
        |rack, got| {
            let mut sorted = rack.as_bytes().to_vec();
            sorted.sort_unstable();
            got.as_bytes() == sorted
        },
    ),
    (
        "letters-reversed",
        "The letters come back in reverse",
        "Check at which end each new letter is added, and from which end the tiles are taken.",
        |rack, got| got.chars().rev().eq(rack.chars()),
    ),
    (
        "letters-lower-case",
        "The letters come back in lower case",
        "A tile keeps its letter just as it was given.",
        |rack, got| got == rack.to_lowercase(),
    ),
    (
        "letters-decorated",
        "There is more than the letters in the text",
        "The result is seven characters, with no spaces, commas or brackets.",
        |rack, got| got.chars().filter(|mark| mark.is_alphanumeric()).eq(rack.chars()),
    ),
    (
        "letters-one-short",
        "One tile is left out",
        "Check where your loop starts and ends: `0..6` has only six numbers in it.",
        |rack, got| got == &rack[1..] || got == &rack[..6],
    ),
    (
        "letters-once",
        "A repeated letter appears only once",
        "A rack with two of a letter shows it twice. A set forgets that.",
        |rack, got| {
            rack.char_indices()
                .filter(|&(place, letter)| rack.find(letter) == Some(place))
                .map(|(_, letter)| letter)
                .eq(got.chars())
        },
    ),
];

/// Each is given a count other than seven, and what `with_tiles` made of it.
const IN_COUNTS: [Known<FitsCount>; 5] = [
    (
        "no-length-check",
        "The number of tiles is never checked",
        "`with_tiles` can be given any number of tiles. Decide what it returns before you use them.",
        |_, got| matches!(got, Answer::Accepted | Answer::Panic { .. }),
    ),
    (
        "accepts-too-many",
        "Too many tiles are not refused",
        "Too few tiles are refused, but what about eight?",
        |count, got| {
            if count < 7 {
                *got == Answer::Refused(count)
            } else {
                matches!(got, Answer::Accepted | Answer::Panic { .. })
            }
        },
    ),
    (
        "accepts-too-few",
        "Too few tiles are not refused",
        "Too many tiles are refused, but what about six, or none?",
        |count, got| {
            if count > 7 {
                *got == Answer::Refused(count)
            } else {
                matches!(got, Answer::Accepted | Answer::Panic { .. })
            }
        },
    ),
    (
        "wrong-found",
        "The error reports the wrong number",
        "`found` is how many tiles the caller gave, not how many a rack needs.",
        |count, got| matches!(got, Answer::Refused(found) if *found != count || count <= 7),
    ),
    (
        "found-is-capped",
        "The error reports the wrong number for a long slice",
        "`found` is the length of the whole slice, however long that is.",
        |_, got| matches!(got, Answer::Refused(_)),
    ),
];

pub fn in_letters(observed: &[Observed]) -> Vec<Diagnosis> {
    let of_rack: fn(&Question) -> bool = |question| matches!(question, Question::Letters(_));
    let of_tile: fn(&Question) -> bool = |question| matches!(question, Question::Tile(_));
    let about = |covers: fn(&Question) -> bool| {
        observed.iter().filter(move |seen| covers(&seen.case.question))
    };

    let known = IN_LETTERS.iter().find(|(.., fits)| {
        explains(about(of_rack), |seen| matches!((seen.case.question, seen.answer), (Question::Letters(rack), Answer::Text(got)) if fits(&rack.to_string(), got)))
    });
    let mut found: Vec<Diagnosis> = known
        .map(|(id, name, hint, _)| Diagnosis {
            mistake: Mistake::new(id, name, hint),
            covers: of_rack,
        })
        .into_iter()
        .collect();
    if explains(
        about(of_tile),
        |seen| matches!((seen.case.question, seen.answer), (Question::Tile(letter), Answer::Text(got)) if *got == letter.to_uppercase().to_string()),
    ) {
        let mistake = Mistake::new(
            "tile-changes-case",
            "A tile's letter is changed to a capital",
            "`with_letter` stores the letter just as it is given.",
        );
        found.push(Diagnosis { mistake, covers: of_tile });
    }
    found
}

pub fn in_counts_and_draws(observed: &[Observed]) -> Vec<Diagnosis> {
    let of_count: fn(&Question) -> bool = |question| matches!(question, Question::Count { .. });
    let known = IN_COUNTS.iter().find(|(.., fits)| {
        explains(observed.iter().filter(|seen| of_count(&seen.case.question)), |seen| {
            match seen.case.question {
                Question::Count { count, .. } if count != 7 => fits(count, seen.answer),
                _ => *seen.answer == Answer::Accepted,
            }
        })
    });
    let counting = known.map(|(id, name, hint, _)| Diagnosis {
        mistake: Mistake::new(id, name, hint),
        covers: of_count,
    });

    // One question about draws is thousands of them. A flaw in tiles is the cause of one in racks.
    let flaw = observed.iter().find_map(|seen| seen.case.question.flaw_in_draws(seen.answer));
    let drawing = flaw.and_then(|flaw| match flaw {
        Flaw::OneTileCopied => Some(Mistake::new("one-tile-copied", "One random tile is copied seven times", "`[value; 7]` works out its value once, and copies it. Each place needs a draw of its own.")),
        Flaw::AlwaysTheSame => Some(Mistake::new("not-random", "The same tiles are drawn every time", "Follow the calls from `new`: do they reach `generate_letter` for every tile?")),
        Flaw::NeverDrawn('Z') => Some(Mistake::new("never-z", "Z is never drawn", "A range written with `..` leaves out its end.")),
        Flaw::NeverRepeats => Some(Mistake::new("never-repeats", "A new rack never has a letter twice", "The bag never runs out, so each tile is drawn with no regard to the others.")),
        _ => None,
    });
    let of_draws: fn(&Question) -> bool =
        |question| matches!(question, Question::DrawTiles(_) | Question::DrawRacks(_));
    counting
        .into_iter()
        .chain(drawing.map(|mistake| Diagnosis { mistake, covers: of_draws }))
        .collect()
}
