//! The eight tests: which questions are asked, and over which word lists.

mod comparing;
mod dice;
mod making;
mod paper;
mod practice;
mod short_list;
mod spelling;

use std::collections::HashSet;

pub use dice::Dice;
use paper::Paper;
pub use practice::{Practice, Sheet, Subject, complexity, size};
use short_list::ShortLists;

use super::question::{Answer, Question};
use super::{Rack, WordList};

pub const TITLES: [&str; 8] = [
    "tiles and letters",
    "random tiles, and counting them",
    "equal racks",
    "unequal racks",
    "words of ordinary racks",
    "words at the edges",
    "scores over every letter",
    "scores at the edges",
];

/// A longer batch needs a longer list for every rack in it; a shorter one, more processes.
const RACKS_IN_A_BATCH: usize = 24;

/// The practice exam is drawn from this, so anything about it may be shown to students.
const NO_SECRET: &str = "practice";

#[derive(Debug, Clone)]
pub struct Case {
    pub question: Question,
    /// What the question is about, in words that give no rack away.
    pub topic: &'static str,
    pub expected: Option<Answer>,
}

impl Case {
    pub fn new(question: Question, topic: &'static str, list: &WordList) -> Self {
        Self { question, topic, expected: question.expected(list) }
    }

    pub fn is_right(&self, answer: &Answer) -> bool {
        match (&self.expected, answer) {
            (Some(expected), _) => expected == answer,
            (None, Answer::Texts(_)) => self.question.flaw_in_draws(answer).is_none(),
            (None, _) => false,
        }
    }
}

/// Questions whose right answers over `short_list` are the same as over the whole list.
#[derive(Clone)]
pub struct Batch {
    pub cases: Vec<Case>,
    pub short_list: String,
}

pub struct Test {
    pub batches: Vec<Batch>,
    /// Asked over the whole list in any case.
    pub whole: Vec<Case>,
}

#[cfg(test)]
impl Test {
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.batches.iter().flat_map(|batch| &batch.cases).chain(&self.whole)
    }
}

pub struct Exam {
    pub hidden: [Test; 8],
    pub practice: Practice,
    /// The one rack that is in both: tests 5 to 8 begin with it.
    pub opener: Rack,
}

impl Exam {
    pub fn new(secret: &str, list: &WordList) -> Self {
        let lists = ShortLists::new(list);
        let spellable = spelling::Spellable::new(list);
        let opener = spellable.opener(&mut Dice::new(NO_SECRET, "opener"));

        let draw = |secret: &str, number: usize, avoided: &HashSet<Rack>| {
            let mut paper = Paper::new(Dice::new(secret, &format!("test {number}")), list, avoided);
            match number {
                1 => making::letters(&mut paper),
                2 => making::counts_and_draws(&mut paper),
                3 => comparing::equal(&mut paper),
                4 => comparing::unequal(&mut paper),
                5 => spellable.ordinary(&mut paper, Question::Words),
                6 => spellable.edges(&mut paper, Question::Words),
                7 => spellable.ordinary(&mut paper, Question::Scores),
                _ => spellable.edges(&mut paper, Question::Scores),
            }
            paper.finish()
        };
        let practice =
            Practice::new(list, &lists, |number| draw(NO_SECRET, number, &HashSet::new()));
        let shown = practice.racks();

        let hidden = std::array::from_fn(|index| {
            let number = index + 1;
            let (cases, whole) = draw(&format!("secret {secret}"), number, &shown);
            // Two tests that start alike share the wait for an endless loop.
            let ask = if number < 7 { Question::Words } else { Question::Scores };
            let first = (number > 4).then(|| [Case::new(ask(opener), spelling::ORDINARY, list)]);
            let size = if number > 4 { RACKS_IN_A_BATCH } else { usize::MAX };
            let batches = first.iter().map(|first| &first[..]).chain(cases.chunks(size));
            let batch =
                |cases: &[Case]| Batch { cases: cases.to_vec(), short_list: lists.covering(cases) };
            Test { batches: batches.map(batch).collect(), whole }
        });
        Self { hidden, practice, opener }
    }
}

/// The handout's eight checks. In the fourth, a fixed rack stands for the random one.
pub fn public_checks(list: &WordList) -> [Vec<Case>; 8] {
    use Question::*;
    let [first, second] = ["AQCDEXG", "ZWXTQOO"].map(Rack::of);
    [
        Letters(first),
        Letters(second),
        Compare(second, Rack::of("ZWTXQOO")),
        Compare(second, first),
        Words(second),
        Words(Rack::of("CRRLZOZ")),
        Scores(second),
        Scores(first),
    ]
    .map(|question| vec![Case::new(question, "a public check", list)])
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use rstest::rstest;

    use super::*;

    static LIST: LazyLock<WordList> = LazyLock::new(WordList::built_in);

    fn racks(tests: &[Test]) -> HashSet<Rack> {
        let cases = tests.iter().flat_map(Test::cases);
        cases.flat_map(|case| case.question.racks()).map(Rack::sorted).collect()
    }

    #[rstest]
    fn every_secret_gives_a_full_exam(#[values("one", "two", "practice")] secret: &str) {
        let exam = Exam::new(secret, &LIST);
        assert!(racks(&exam.hidden[4..]).len() >= 200);

        let words = |test: &Test| -> Vec<&str> {
            racks(std::slice::from_ref(test)).iter().flat_map(|&rack| LIST.words_of(rack)).collect()
        };
        for test in &exam.hidden[4..] {
            let letters: HashSet<char> = words(test).concat().chars().collect();
            assert_eq!(letters.len(), 26);
        }
        for edges in [&exam.hidden[5], &exam.hidden[7]] {
            let words = words(edges);
            assert!(words.contains(&"AA") && words.contains(&"ZZZS"));
            assert!(words.iter().any(|word| word.len() == 7));
            assert!(edges.cases().any(|case| LIST.places(case.question.racks()[0]).len() > 256));
            assert!(edges.cases().any(|case| LIST.places(case.question.racks()[0]).is_empty()));
        }

        // The two share only what the assignment sheet prints.
        let mut shared = &racks(&exam.hidden) & &exam.practice.racks();
        shared.retain(|rack| !paper::PUBLISHED.contains(rack));
        assert!(shared.is_empty(), "{shared:?}");
    }

    #[test]
    fn a_short_list_gives_the_answers_of_the_whole_one() {
        for batch in Exam::new("one", &LIST).hidden.iter().flat_map(|test| &test.batches) {
            let short = WordList::parse(String::new(), &batch.short_list).unwrap();
            assert_eq!(short.text, batch.short_list);
            for case in &batch.cases {
                assert_eq!(case.question.expected(&short), case.expected);
            }
        }
    }

    #[test]
    fn racks_follow_from_the_secret_alone() {
        assert_eq!(Dice::new("secret", "label").fill(b"").to_string(), "EUKDEXA");
        let (one, two) = (Exam::new("one", &LIST), Exam::new("two", &LIST));
        assert!((&racks(&one.hidden) & &racks(&two.hidden)).len() < 40);
    }

    #[rstest]
    fn a_tiny_list_still_makes_an_exam(#[values("A", "CAT\nELEPHANTS\nZOO")] words: &str) {
        let exam = Exam::new("one", &WordList::parse(String::new(), words).unwrap());
        for test in &exam.hidden[4..] {
            let empty = [Some(Answer::Texts(vec![])), Some(Answer::Numbers(vec![]))];
            assert!(test.cases().any(|case| !empty.contains(&case.expected)));
        }
    }
}
