//! The questions of one test, while they are being drawn.

use std::collections::HashSet;

use super::super::question::Question;
use super::super::{Rack, WordList};
use super::{Case, Dice};

/// Racks that the assignment sheet prints, in sorted order. Either exam may use them.
pub const PUBLISHED: [Rack; 2] = [Rack::of("AAAAAAA"), Rack::of("AAAAAAB")];

/// Another word list may have no rack of some kind. Then that question is left out.
const TRIES: usize = 400;

pub struct Paper<'a> {
    pub dice: Dice,
    pub list: &'a WordList,
    avoided: &'a HashSet<Rack>,
    asked: HashSet<Question>,
    cases: Vec<Case>,
    whole: Vec<Case>,
}

impl<'a> Paper<'a> {
    pub fn new(dice: Dice, list: &'a WordList, avoided: &'a HashSet<Rack>) -> Self {
        Self { dice, list, avoided, asked: HashSet::new(), cases: Vec::new(), whole: Vec::new() }
    }

    /// Adds the first question that `draw` offers and that is new.
    pub fn ask(&mut self, topic: &'static str, draw: impl FnMut(&mut Dice) -> Option<Question>) {
        let case = self.find(topic, draw);
        self.cases.extend(case);
    }

    pub fn ask_over_whole_list(
        &mut self,
        topic: &'static str,
        draw: impl FnMut(&mut Dice) -> Option<Question>,
    ) {
        let case = self.find(topic, draw);
        self.whole.extend(case);
    }

    pub fn ask_just(&mut self, topic: &'static str, question: Question) {
        self.ask(topic, |_| Some(question));
    }

    fn find(
        &mut self,
        topic: &'static str,
        mut draw: impl FnMut(&mut Dice) -> Option<Question>,
    ) -> Option<Case> {
        let is_free = |rack: Rack| !self.avoided.contains(&rack) || PUBLISHED.contains(&rack);
        let is_hidden =
            |question: &Question| question.racks().into_iter().map(Rack::sorted).all(is_free);
        let mut offers = (0..2 * TRIES).map(|attempt| (attempt, draw(&mut self.dice)));
        // A small list may have just one rack of a kind. A right mark matters more than hiding it.
        let is_small = self.list.words.len() < 100_000;
        let question = offers.find_map(|(attempt, offer)| {
            offer.filter(|question| {
                (is_hidden(question) || (attempt >= TRIES && is_small))
                    && self.asked.insert(*question)
            })
        })?;
        Some(Case::new(question, topic, self.list))
    }

    pub fn finish(self) -> (Vec<Case>, Vec<Case>) {
        (self.cases, self.whole)
    }
}
