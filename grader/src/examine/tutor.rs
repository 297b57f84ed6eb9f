//! After a failed test: the simplest practice rack that shows the fault, and the mistake behind it.

use std::collections::HashMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::failure::Detail;
use super::program::{List, Loss, Reply};
use super::sitting::{Miss, Sitting};
use crate::assignment::exam::{self, Case, Exam, Sheet, Subject};
use crate::assignment::mistakes::{self, Mistake, Observed};
use crate::assignment::question::Answer;
use crate::assignment::snippet;

/// A fault that shows over a short list nearly always shows over the whole one at the first try.
const MOST_CONFIRMED: usize = 3;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    pub example: Option<Example>,
    pub mistakes: Vec<Mistake>,
    /// Whether `scores` is wrong only because `words` is.
    pub follows_from_words: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Example {
    #[serde(flatten)]
    pub detail: Detail,
    pub test: String,
}

pub struct Tutor<'a> {
    exam: &'a Exam,
    replies: HashMap<Subject, Vec<Reply>>,
}

fn is_wrong(case: &Case, reply: &Reply) -> bool {
    !reply.as_ref().is_ok_and(|answer| case.is_right(answer))
}

impl<'a> Tutor<'a> {
    pub fn new(exam: &'a Exam) -> Self {
        Self { exam, replies: HashMap::new() }
    }

    /// `misses` are those of all eight hidden tests, of which `number` was failed.
    pub fn lesson(
        &mut self,
        sitting: &mut Sitting,
        number: usize,
        misses: &[Option<Miss>],
    ) -> Result<Lesson> {
        let hidden = misses[number - 1].as_ref().expect("the test was failed");
        let subject = Subject::of_test(number);
        let words_miss =
            misses[4].as_ref().or(misses[5].as_ref()).filter(|_| subject == Subject::Scores);
        // Failing in the very same way, at the very same place, is failing inside `words`.
        let fails_alike = words_miss.is_some_and(|words| {
            words.reply == hidden.reply && !matches!(words.reply, Ok(Answer::Texts(_)))
        });
        let mut lesson = Lesson { follows_from_words: fails_alike, ..Lesson::default() };
        match hidden.reply {
            Ok(Answer::Stub(_)) => return Ok(lesson),
            // The opening rack is a practice one, and waiting for the loop again would teach nothing.
            Err(Loss::Cpu | Loss::Wall) if hidden.case.question.racks() == [self.exam.opener] => {
                return Ok(Lesson { example: Some(example(number, hidden, sitting)), ..lesson });
            }
            Err(Loss::Budget) => return Ok(lesson),
            _ => {}
        }

        let sheet = self.exam.practice.sheet(subject);
        self.ask(sitting, subject)?;
        if subject == Subject::Scores {
            self.ask(sitting, Subject::Words)?;
        }
        let replies = &self.replies[&subject];
        if let Some(observed) = self.observed(subject) {
            let is_the_cause = |covers: fn(&_) -> bool| {
                let mut asked = sheet.cases.iter().zip(replies).zip(&sheet.tests);
                asked.any(|((case, reply), &test)| {
                    test == number && covers(&case.question) && is_wrong(case, reply)
                })
            };
            let found = mistakes::diagnose(subject, &observed, &sheet.short_list);
            // Seen through a wrong `letters`, draws would look wrong whatever they are.
            let is_believable = |covers: fn(&_) -> bool| {
                sitting.trusts_letters
                    || subject != Subject::Making
                    || covers(&hidden.case.question) && hidden.case.expected.is_some()
            };
            let found = found.into_iter().filter(|found| {
                is_the_cause(found.covers) && is_believable(found.covers) && !fails_alike
            });
            lesson.mistakes = found.map(|found| found.mistake).collect();
            lesson.follows_from_words |=
                words_miss.is_some() && mistakes::scores_follow_words(&observed);
        }

        let shown = simplest_miss(sitting, sheet, replies, number)?;
        // What does not happen over the real list is no mistake of the student's.
        lesson.mistakes.retain(|_| shown.is_some());
        Ok(Lesson { example: shown.map(|miss| example(number, &miss, sitting)), ..lesson })
    }

    fn ask(&mut self, sitting: &mut Sitting, subject: Subject) -> Result<()> {
        if !self.replies.contains_key(&subject) {
            let sheet = self.exam.practice.sheet(subject);
            self.replies.insert(
                subject,
                sitting.ask(&sheet.cases, List::Short(sheet.short_list.text), true)?,
            );
        }
        Ok(())
    }

    /// `None` unless every question was answered.
    fn observed(&self, subject: Subject) -> Option<Vec<Observed<'_>>> {
        let words = self.replies.get(&Subject::Words).filter(|_| subject == Subject::Scores);
        let observe = |(index, case): (usize, &'a Case)| {
            let own_words = match words.and_then(|words| words.get(index)) {
                Some(Ok(Answer::Texts(words))) => Some(&words[..]),
                _ => None,
            };
            Some(Observed {
                case,
                answer: self.replies[&subject].get(index)?.as_ref().ok()?,
                own_words,
            })
        };
        self.exam.practice.sheet(subject).cases.iter().enumerate().map(observe).collect()
    }
}

fn simplest_miss(
    sitting: &mut Sitting,
    sheet: &Sheet,
    replies: &[Reply],
    number: usize,
) -> Result<Option<Miss>> {
    let asked = sheet.cases.iter().zip(replies).zip(&sheet.tests);
    // Any rack can show a fault in words or scores, but an equal pair says nothing of unequal ones.
    let mut wrong: Vec<_> = asked
        .filter(|((case, reply), test)| is_wrong(case, reply) && (**test == number || number > 4))
        .collect();
    wrong.sort_by_key(|&((case, reply), &test)| {
        (test != number, exam::complexity(case) + exam::size(reply.as_ref().ok()))
    });
    let suspects = wrong.into_iter().take(MOST_CONFIRMED).map(|((case, _), _)| case);
    let cases: Vec<Case> = suspects.chain(&sheet.spare).cloned().collect();
    sitting.first_miss(&cases, List::Whole)
}

fn example(number: usize, miss: &Miss, sitting: &Sitting) -> Example {
    let question = miss.case.question;
    let flaw = miss.reply.as_ref().ok().and_then(|answer| question.flaw_in_draws(answer));
    Example {
        detail: Detail::of(miss, sitting.program.limits),
        test: snippet::test_for(number, question, miss.case.expected.as_ref(), flaw),
    }
}
