//! `Board::score`, on legal plays. Each set of inputs leaves out what the later ones ask about,
//! so that a student who forgets the bonus, say, still passes the first two.

use grader::{Case, Random};
use scrabble_board::{Board, Placement, PlayError, RACK_SIZE, tiles};

use crate::layouts;
use crate::positions::{Letters, Position, enough, enough_of, laid_out, word_made_twice};

const PLAIN: Letters = Letters::with_blanks(0.0);
const AT_AN_EDGE: &str = "a word that reaches an edge";

pub fn observe(on_board: &str, play: &str) -> Result<u32, PlayError> {
    Board::with_tiles(&tiles(on_board)).score(&tiles(play))
}

pub fn one_word(random: &mut Random) -> Vec<Case> {
    let mut cases = enough(random, 0.0, |random, position| {
        let (play, words) = ordinary_play(random, position)?;
        (words == 1).then(|| {
            position
                .case("score", &play)
                .about("a play that makes one word")
        })
    });
    cases.extend(laid_out(
        random,
        PLAIN,
        layouts::reaching_an_edge(),
        "score",
        AT_AN_EDGE,
    ));
    cases
}

pub fn cross_words(random: &mut Random) -> Vec<Case> {
    let mut cases = enough(random, 0.0, |random, position| {
        let (play, words) = ordinary_play(random, position)?;
        (words > 1).then(|| {
            position
                .case("score", &play)
                .about("a play that makes several words")
        })
    });
    cases.extend(laid_out(
        random,
        PLAIN,
        layouts::crossing_at_an_edge(),
        "score",
        AT_AN_EDGE,
    ));
    cases.extend(word_made_twice(random, "score"));
    cases
}

pub fn blanks(random: &mut Random) -> Vec<Case> {
    let mut cases = enough(random, 0.3, |random, position| {
        let count = random.range(1..=RACK_SIZE - 1);
        let play = position.legal_play(random, count)?;
        let is_simple = position.board.words(&play).ok()?.len() == 1;
        is_simple.then(|| position.case("score", &play).about("a play with blanks"))
    });
    // A blank's square counts for a cross word too, and a word may be worth nothing at all.
    cases.extend(enough(random, 0.5, |random, position| {
        let (play, words) = ordinary_play(random, position)?;
        (words > 1).then(|| {
            position
                .case("score", &play)
                .about("a play with blanks that makes several words")
        })
    }));
    let (letters, layouts) = (Letters::with_blanks(0.4), layouts::reaching_an_edge());
    cases.extend(laid_out(
        random,
        letters,
        layouts,
        "score",
        "a play with blanks",
    ));
    cases
}

pub fn bonus(random: &mut Random) -> Vec<Case> {
    let mut cases = enough(random, 0.0, |random, position| {
        let count = random.range(RACK_SIZE - 2..=RACK_SIZE);
        let play = position.legal_play(random, count)?;
        let is_simple = position.board.words(&play).ok()?.len() == 1;
        is_simple.then(|| position.case("score", &play).about("a long play"))
    });
    // The bonus is for a whole rack, whatever is on it and however many words it makes.
    for blanks in [0.0, 0.15, 0.5, 1.0] {
        let letters = Letters::with_blanks(blanks);
        cases.extend(enough_of(random, letters, 80, |random, position| {
            let count = random.pick(&[RACK_SIZE - 1, RACK_SIZE, RACK_SIZE]);
            let play = position.legal_play(random, count)?;
            Some(
                position
                    .case("score", &play)
                    .about("a long play, which may have blanks or cross words"),
            )
        }));
    }
    cases
}

/// Random plays seldom cover two word premiums, and never three, so here only the letters are random.
pub fn two_premiums(random: &mut Random) -> Vec<Case> {
    let shapes = [
        ("4,7 down ????", "4,4 across ???.???"),
        ("7,7 across ????", "4,10 down ???.???"),
        (
            "7,4 across ????; 0,4 down ???????; 0,5 ?",
            "0,0 across ????..??",
        ),
        ("7,7 down ????; 10,8 across ???????", "7,14 down ???.????"),
    ];
    let mut fill = |shape: &str| -> String {
        let letter = |symbol| match symbol {
            '?' => char::from(random.range(b'A'..=b'Z')),
            other => other,
        };
        shape.chars().map(letter).collect()
    };
    let case = |(old, new)| {
        let (old, new) = (fill(old), fill(new));
        let shown = format!("score of {new:?} on the board {old:?}");
        Case::new((old, new))
            .shown_as(shown)
            .calling("Board::score")
            .about("a word on two word premiums")
    };
    let mut cases: Vec<Case> = shapes.repeat(3).into_iter().map(case).collect();
    for letters in [PLAIN, Letters::DEAR, Letters::with_blanks(0.4)] {
        let layouts = layouts::on_word_premiums(random);
        cases.extend(laid_out(
            random,
            letters,
            layouts,
            "score",
            "a long word on word premiums",
        ));
    }
    cases
}

/// Draws a play that makes only short words, and says how many words it makes.
fn ordinary_play(random: &mut Random, position: &Position) -> Option<(Vec<Placement>, usize)> {
    let count = random.range(1..=RACK_SIZE - 1);
    let mut play = position.legal_play(random, count)?;
    if random.chance(0.3) {
        random.shuffle(&mut play);
    }
    let words = position.board.words(&play).ok()?;
    let are_short = words.iter().all(|word| word.len() < RACK_SIZE);
    are_short.then_some((play, words.len()))
}
