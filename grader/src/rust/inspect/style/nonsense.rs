//! Words that mean nothing in any language: struck at random, or known stand-ins such as `foo`.

use super::vocabulary::{Vocabulary, is_common, is_in};

const STAND_INS: &str = "foo bar baz qux quux foobar blah bla blabla blahblah bleh meh lol lmao \
    idk whatever yada wibble wobble xyzzy thingy thingie thingamajig doodad lorem ipsum";

/// No word is longer, and a longer one would take long to look at.
const MOST_LETTERS: usize = 40;

const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz";

/// The rows of common keyboards.
const ROWS: [&str; 9] = [
    "qwertyuiop",
    "asdfghjkl",
    "zxcvbnm",
    "azerty",
    "qsdfghjklm",
    "qwertz",
    "йцукенгшщзхъ",
    "фывапролджэ",
    "ячсмитьбю",
];

/// These lie along a row, and yet are words or usual abbreviations.
const WORDS_ON_A_ROW: &str = "wert wer tre trew poi rew fds aze dsa sdf про";

/// For each consonant, those that hardly ever follow it within a word.
const ODD_PAIRS: [&str; 20] = [
    "bqx",
    "cfgjvwx",
    "dqx",
    "fbcdghkmpqvwxz",
    "gcfkpqx",
    "hfgjqxz",
    "jfghqwxz",
    "kdgqxz",
    "lqx",
    "mqx",
    "nx",
    "pgqvwxz",
    "qbcdfghjkmnpqvwxz",
    "rx",
    "sx",
    "tqx",
    "vbcfghmpqwxz",
    "wfgjqvx",
    "xbdgjkqrvwz",
    "zfqvx",
];

/// How much like a word some letters are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sense {
    /// A stand-in, one key held down, or a run of keys.
    Nonsense,
    /// Nobody could say it. It may be struck at random, or be initials, as `nfkd` is.
    Odd,
    Plain,
}

/// The sense of a word in lower case. A word of the assignment is always plain.
pub fn sense_of(word: &str, vocabulary: &Vocabulary) -> Sense {
    let word = word.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let letters: Vec<char> = word.chars().collect();
    if !(3..=MOST_LETTERS).contains(&letters.len())
        || !letters.iter().all(|letter| letter.is_lowercase())
    {
        return Sense::Plain;
    }
    let is_one_key = letters.iter().all(|letter| *letter == letters[0]);
    let sense = match sound_of(word) {
        _ if is_in(STAND_INS, word) || is_one_key || follows_the_keys(&letters) => Sense::Nonsense,
        // In a hash function, `abcd` holds a, b, c and d.
        _ if word.len() > 3 && ALPHABET.contains(word) => Sense::Odd,
        Sense::Plain => return Sense::Plain,
        _ if is_abbreviated(word, vocabulary) || is_a_compound(word, vocabulary) => Sense::Plain,
        sense => sense,
    };
    if is_in(WORDS_ON_A_ROW, word) || vocabulary.has(word) { Sense::Plain } else { sense }
}

/// Whether it is one word or two with letters left out, as `nxtwrd` is.
pub fn is_abbreviated(word: &str, vocabulary: &Vocabulary) -> bool {
    let is_short_for = |part: &str| vocabulary.has_one_shortened_to(part);
    let mut halves = (3..word.len().min(MOST_LETTERS).saturating_sub(2))
        .filter_map(|at| word.split_at_checked(at));
    is_short_for(word) || halves.any(|(one, other)| is_short_for(one) && is_short_for(other))
}

/// Whether it begins or ends with a word, as `newfd` and `recvfrom` do.
fn is_a_compound(word: &str, vocabulary: &Vocabulary) -> bool {
    let is_a_word = |part: &str| vocabulary.has(part) || (part.len() > 3 && is_common(part));
    let mut halves = (1..word.len()).filter_map(|at| word.split_at_checked(at));
    halves.any(|(start, end)| is_a_word(start) || is_a_word(end))
}

/// Whether it is made of runs of three or more keys that lie side by side, as `asdfjkl` is.
fn follows_the_keys(mut letters: &[char]) -> bool {
    let is_a_run = |run: &[char]| {
        let ways: [String; 2] = [run.iter().collect(), run.iter().rev().collect()];
        ROWS.iter().any(|row| ways.iter().any(|way| row.contains(way)))
    };
    while let Some(length) = (3..=letters.len().min(12)).rfind(|&end| is_a_run(&letters[..end])) {
        letters = &letters[length..];
    }
    letters.is_empty()
}

/// The sense that a word has by its letters alone.
fn sound_of(word: &str) -> Sense {
    let is_odd = |pair: &&[u8]| {
        let after = ODD_PAIRS.iter().find_map(|odd| odd.as_bytes().strip_prefix(&pair[..1]));
        after.is_some_and(|after| after.contains(&pair[1]))
    };
    let odd_pairs = word.as_bytes().windows(2).filter(is_odd).count();
    let consonants = word.split(|letter| "aeiouy".contains(letter)).map(str::len).max();
    let consonants = consonants.unwrap_or_default();
    let count = |keys: &str| word.chars().filter(|letter| keys.contains(*letter)).count();
    // Fingers at rest lie on the middle row.
    let is_on_the_middle_row = count("asdfghjkl") == word.len() && word.len() >= 5;
    let is_struck = (is_on_the_middle_row && (consonants >= 4 || odd_pairs >= 1))
        || ["asdf", "sdfg", "qwer", "zxcv", "hjkl"].iter().any(|run| word.contains(run));
    let is_unsayable =
        (odd_pairs >= 2 && consonants >= 3 && word.len() > 3 && 4 * odd_pairs >= word.len())
            || (odd_pairs >= 1 && consonants == word.len() && count("jkqxz") >= 2);
    match word.is_ascii() {
        true if is_struck => Sense::Nonsense,
        true if is_unsayable => Sense::Odd,
        _ => Sense::Plain,
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::common::sources::Sources;

    #[rstest]
    #[case::along_a_row("asdf qwe zxc lkjh asdasd qwerty123 фыва", Sense::Nonsense)]
    #[case::one_key("zzz aaa xxxx", Sense::Nonsense)]
    #[case::on_the_middle_row("jfkdls sdkfjh ajskdl fjdksla", Sense::Nonsense)]
    #[case::maybe_initials("xkcd7 xqz qzvtex nfkd abcd", Sense::Odd)]
    #[case::stand_ins("foo blah2", Sense::Nonsense)]
    #[case::abbreviations(
        "idx cnt lhs rhs buf ch dst ptr ctx cfg qty ltrs nxtwrd newfd dfs gcd",
        Sense::Plain
    )]
    #[case::english("strengths property tree were flasks rhythm sqrt adjust", Sense::Plain)]
    #[case::other_languages(
        "wert wszystkie čtvrt zmrzlina sjekk rijtje huruf слово 単語",
        Sense::Plain
    )]
    fn only_what_no_language_has_is_nonsense(#[case] words: &str, #[case] expected: Sense) {
        let vocabulary = Vocabulary::new(&Sources::default(), []);
        for word in words.split(' ') {
            assert_eq!(sense_of(word, &vocabulary), expected, "{word}");
        }
    }
}
