//! What a submission can be asked, and the questions of one test while they are being drawn.

use std::collections::HashSet;

use grader::{Case, Random};

use crate::draws::{MOST_LETTERS, TILES};
use crate::published;
use crate::racks::{Rack, rack_size};
use crate::word_list::LIST;

/// The topic of the practice questions that a teacher would reach for first.
pub const PLAIN: &str = "a plain example";

/// How often a kind of rack is looked for. A list may have none, and then it is left out.
const TRIES: usize = 400;

/// A list with fewer words may have just one rack of a kind, which practice has then taken.
const SMALL_LIST: usize = 100_000;

/// The size of a case that should be the example only if no other fails.
const LAST_RESORT: usize = 1 << 20;

/// One call, named after the comparison that makes it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Question {
    Tile(char),
    Letters(Rack),
    /// `with_tiles` on `count` tiles, which go round the first `distinct` letters.
    Count {
        count: usize,
        distinct: usize,
    },
    Draws {
        of_racks: bool,
        /// Whether so many are made that a slight bias shows.
        are_many: bool,
    },
    Equality(Rack, Rack),
    Unchanged(Rack, Rack),
    Words(Rack),
    Scores(Rack),
    ScoresAfterWords(Rack),
}

impl Question {
    pub fn racks(self) -> Vec<Rack> {
        match self {
            Self::Letters(rack)
            | Self::Words(rack)
            | Self::Scores(rack)
            | Self::ScoresAfterWords(rack) => vec![rack],
            Self::Equality(first, second) | Self::Unchanged(first, second) => vec![first, second],
            Self::Tile(_) | Self::Count { .. } | Self::Draws { .. } => vec![],
        }
    }

    /// The rack whose words the answer depends on, if any.
    pub fn spelling_rack(self) -> Option<Rack> {
        match self {
            Self::Words(rack) | Self::Scores(rack) | Self::ScoresAfterWords(rack) => Some(rack),
            _ => None,
        }
    }

    /// How many words or scores the right answer has.
    pub fn word_count(self) -> usize {
        self.spelling_rack().map_or(0, |rack| LIST.word_count(rack))
    }

    /// The input for `observe`, with its wording, its limits, and how hard it is to follow by hand.
    pub fn case(self, topic: &str) -> Case {
        let pair = |first: Rack, second: Rack| Case::new((first.to_string(), second.to_string()));
        let of_rack = |rack: Rack, function: &str| {
            Case::new(rack.to_string())
                .shown_as(format!("{function}() of {rack}"))
                .calling(&format!("Scrabble::{function}"))
        };
        let words = self.word_count();
        // An empty answer teaches less than a short one.
        let length = if words == 0 { 4 } else { words };
        let case = match self {
            Self::Tile(letter) => Case::new(letter)
                .shown_as(format!("Tile::with_letter({letter:?}).letter()"))
                .calling("Tile::with_letter or Tile::letter")
                .size(0),
            Self::Letters(rack) => of_rack(rack, "letters").size(usize::from(topic != PLAIN)),
            Self::Count { count, distinct } => Case::new((count, distinct))
                .shown_as(format!(
                    "with_tiles on {count} tile{}",
                    if count == 1 { "" } else { "s" }
                ))
                .calling("Scrabble::with_tiles")
                .size(count.abs_diff(rack_size())),
            Self::Draws { of_racks, are_many } => {
                let function = if of_racks { "Scrabble::new" } else { "Tile::new" };
                let call = format!("{function}(), many times over");
                let case = Case::new((of_racks, are_many)).shown_as(call).calling(function);
                // The time is in proportion to the draws, so whoever managed the few manages these.
                match are_many {
                    true => case.size(LAST_RESORT + 1).time((MOST_LETTERS / TILES) as f64),
                    false => case.size(LAST_RESORT).random(),
                }
            }
            Self::Equality(first, second) => pair(first, second)
                .shown_as(format!("{first} == {second}"))
                .calling("==")
                .size((first.variety() + second.variety()) * if topic == PLAIN { 1 } else { 2 }),
            Self::Unchanged(first, second) => pair(first, second)
                .shown_as(format!("letters() after {first} == {second}"))
                .calling("==")
                .size(LAST_RESORT),
            Self::Words(rack) => of_rack(rack, "words").size(length),
            // Some call `words` again for every score. That is right, however slow.
            Self::Scores(rack) => {
                of_rack(rack, "scores").size(length).time(1.0 + words as f64 / 10.0)
            }
            Self::ScoresAfterWords(rack) => Self::Scores(rack)
                .case(topic)
                .shown_as(format!("scores() of {rack}, after its words()"))
                .time(2.0 + words as f64 / 10.0),
        };
        case.about(topic)
    }
}

/// A question, and what it is about in words that give no rack away.
#[derive(Clone)]
pub struct Entry {
    pub question: Question,
    pub topic: String,
}

impl Entry {
    pub fn new(question: Question, topic: &str) -> Self {
        Self { question, topic: topic.to_string() }
    }

    pub fn case(&self) -> Case {
        self.question.case(&self.topic)
    }
}

/// Draws the questions of one test, with none twice and none that feedback may show.
pub struct TestBuilder<'a> {
    pub random: Random,
    /// The racks to keep out, each sorted.
    avoided: &'a HashSet<Rack>,
    asked: HashSet<Question>,
    /// The questions to ask over a short list.
    pub entries: Vec<Entry>,
    /// The questions to ask over the whole list.
    pub over_whole_list: Vec<Entry>,
}

impl<'a> TestBuilder<'a> {
    pub fn new(random: Random, avoided: &'a HashSet<Rack>) -> Self {
        let (entries, over_whole_list) = (Vec::new(), Vec::new());
        Self { random, avoided, asked: HashSet::new(), entries, over_whole_list }
    }

    /// Adds the first question that `draw` offers and that is new.
    pub fn ask(&mut self, topic: &str, mut draw: impl FnMut(&mut Random) -> Option<Question>) {
        let entry = self.find(topic, &mut draw);
        self.entries.extend(entry);
    }

    pub fn ask_over_whole_list(
        &mut self,
        topic: &str,
        mut draw: impl FnMut(&mut Random) -> Option<Question>,
    ) {
        let entry = self.find(topic, &mut draw);
        self.over_whole_list.extend(entry);
    }

    pub fn ask_just(&mut self, topic: &str, question: Question) {
        self.ask(topic, |_| Some(question));
    }

    /// Adds a question even if it has been asked before.
    pub fn ask_again(&mut self, topic: &str, question: Question) {
        self.entries.push(Entry::new(question, topic));
    }

    fn find(
        &mut self,
        topic: &str,
        draw: &mut dyn FnMut(&mut Random) -> Option<Question>,
    ) -> Option<Entry> {
        let on_the_sheet = [published::all_a(), published::ending_in_b()];
        let is_free = |rack: Rack| !self.avoided.contains(&rack) || on_the_sheet.contains(&rack);
        for attempt in 0..2 * TRIES {
            let Some(question) = draw(&mut self.random) else { continue };
            let is_hidden = question.racks().into_iter().map(Rack::sorted).all(is_free);
            // A right mark matters more than hiding the only rack of its kind.
            let must_do = attempt >= TRIES && LIST.words.len() < SMALL_LIST;
            if (is_hidden || must_do) && self.asked.insert(question) {
                return Some(Entry::new(question, topic));
            }
        }
        None
    }
}
