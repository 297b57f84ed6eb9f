//! A missed question, put into words.

use serde::{Deserialize, Serialize};

use super::program::Loss;
use super::sitting::Miss;
use super::tutor::{Example, Lesson};
use crate::assignment::mistakes::Mistake;
use crate::assignment::question::{Answer, Question};
use crate::assignment::snippet;
use crate::course::Limits;
use crate::{digest, text};

/// A wrong answer can be the whole word list.
const MOST_SHOWN: usize = 40;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// What went wrong. It holds no rack, and no text that the program chose while it ran.
    pub reason: String,
    /// What kind of question it was. That may be no more than where the fault first showed.
    pub topic: Option<String>,
    pub detail: Detail,
    /// The same for submissions that give the same wrong answer.
    pub signature: Option<String>,
    pub lesson: Lesson,
}

/// The question and the answer themselves. Those of a hidden test are for the instructor alone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    pub call: String,
    pub expected: String,
    pub got: String,
    pub differences: Vec<String>,
}

impl Failure {
    /// `stubs` are the functions that the build replaced.
    pub fn of(miss: &Miss, stubs: &[String], limits: &Limits) -> Self {
        let question = miss.case.question;
        let function = question.function();
        let reason = match &miss.reply {
            Ok(Answer::Stub(name)) if stubs.contains(name) => {
                format!("This test needs `{name}`, which is missing or does not compile.")
            }
            Ok(Answer::Stub(_)) => format!("`{function}` {}.", describe(Loss::Exit, limits)),
            Ok(Answer::Panic { message, place }) if message.starts_with("not yet implemented") => {
                format!("`{function}` reached a `todo!`{}: it is not written yet.", at(place))
            }
            Ok(Answer::Panic { place, .. }) => {
                format!("`{function}` panicked{}.", at(place))
            }
            Ok(Answer::Refused(_)) if !matches!(question, Question::Count { .. }) => {
                "`Scrabble::with_tiles` refused seven tiles, so there was no rack to test."
                    .to_string()
            }
            Ok(answer) => match question.flaw_in_draws(answer) {
                Some(flaw) => format!("`{function}` is not random over A to Z: {flaw}."),
                None => format!("`{function}` gave a wrong answer."),
            },
            Err(loss) => format!("`{function}` {}.", describe(*loss, limits)),
        };
        let is_a_value = |answer: &&Answer| {
            matches!(
                answer,
                Answer::Text(_) | Answer::Texts(_) | Answer::Numbers(_) | Answer::Truths(_)
            )
        };
        let signature =
            miss.reply.as_ref().ok().filter(is_a_value).filter(|_| miss.case.expected.is_some());
        let signature =
            signature.map(|answer| digest::name(&[format!("{question:?} {answer:?}").as_bytes()]));
        let topic =
            (!matches!(miss.reply, Ok(Answer::Stub(_)))).then(|| miss.case.topic.to_string());
        Self {
            reason,
            topic,
            detail: Detail::of(miss, limits),
            signature,
            lesson: Lesson::default(),
        }
    }

    /// `function` drew the same tiles in every run, in test `number`.
    pub fn of_repeated_draws(number: usize, function: &str) -> Self {
        let got = "the same tiles every time that the program is started";
        let detail = Detail {
            call: format!("{function}() in two runs"),
            expected: "other tiles in each run".to_string(),
            got: got.to_string(),
            differences: Vec::new(),
        };
        let test = snippet::test_of_two_runs(number, function);
        let lesson = Lesson {
            example: Some(Example { detail: detail.clone(), test }),
            mistakes: vec![Mistake::fixed_seed()],
            follows_from_words: false,
        };
        let reason = format!("`{function}` is not random: it draws {got}.");
        Self { reason, topic: None, detail, signature: None, lesson }
    }
}

impl Detail {
    pub fn of(miss: &Miss, limits: &Limits) -> Self {
        let question = miss.case.question;
        let expected = miss.case.expected.as_ref();
        let got = match &miss.reply {
            Ok(answer) => {
                question.flaw_in_draws(answer).map_or_else(|| show(answer), |flaw| flaw.to_string())
            }
            Err(loss) => format!("nothing: it {}", describe(*loss, limits)),
        };
        let differences = match (expected.and_then(items), miss.reply.as_ref().ok().and_then(items))
        {
            (Some(expected), Some(got)) if !matches!(question, Question::Undisturbed(..)) => {
                differences(&expected, &got)
            }
            _ => Vec::new(),
        };
        let expected = expected
            .map_or("letters from A to Z, each drawn afresh with equal chance".to_string(), show);
        Self { call: question.call(), expected, got, differences }
    }
}

impl std::fmt::Display for Detail {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            formatter,
            "{}\n  expected: {}\n  yours:    {}",
            self.call, self.expected, self.got
        )?;
        self.differences.iter().try_for_each(|line| write!(formatter, "\n  {line}"))
    }
}

fn describe(loss: Loss, limits: &Limits) -> String {
    match loss {
        Loss::Cpu => format!(
            "was still running after {} seconds or more, and was stopped: look for a loop that never ends",
            limits.cpu_seconds
        ),
        Loss::Wall => format!(
            "was still waiting or asleep after {} seconds, and was stopped",
            limits.wall_seconds
        ),
        Loss::Budget => "had not returned when the time for the test ran out".to_string(),
        Loss::Memory => {
            format!("needed more than {} MB of memory, and was stopped", limits.memory_mb)
        }
        Loss::Threads => format!("started more than {} threads, and was stopped", limits.threads),
        Loss::Disk => {
            format!("wrote more than {} MB, or too many files, and was stopped", limits.disk_mb)
        }
        Loss::Stack => {
            "overflowed the stack: look for a function that calls itself without end".to_string()
        }
        Loss::Exit => "ended the whole program (`exit`) instead of returning".to_string(),
        Loss::Crash => "crashed the program instead of returning".to_string(),
    }
}

/// The place of a panic, if it is a line of the student's own files and so can hold no rack.
fn at(place: &str) -> String {
    let place = place.replace('\\', "/");
    let line =
        ["src/tile.rs:", "src/scrabble.rs:"].iter().find_map(|file| place.strip_prefix(file));
    if line.is_some_and(|line| line.len() <= 4 && line.parse::<u32>().is_ok()) {
        format!(" at {place}")
    } else {
        String::new()
    }
}

fn items(answer: &Answer) -> Option<Vec<String>> {
    match answer {
        Answer::Texts(texts) => Some(texts.clone()),
        Answer::Numbers(numbers) => Some(numbers.iter().map(u32::to_string).collect()),
        _ => None,
    }
}

fn show(answer: &Answer) -> String {
    match answer {
        Answer::Text(text) => format!("{:?}", text::shorten(text, 80)),
        Answer::Texts(_) | Answer::Numbers(_) => show_items(&items(answer).unwrap_or_default()),
        Answer::Truths(truths) => match truths[..] {
            [first, second, ..] if first != second => {
                format!("{first}, but {second} the other way round")
            }
            [first, _, third, ..] if first != third => format!("{first}, and != gives {first} too"),
            [first, _, _, fourth] if first != fourth => {
                format!("{first}, but {fourth} for one rack and itself")
            }
            _ => truths.first().copied().unwrap_or_default().to_string(),
        },
        Answer::Accepted => "Ok(..)".to_string(),
        Answer::Refused(found) => format!("Err(TileCountError {{ found: {found} }})"),
        Answer::Panic { message, place } => {
            format!("a panic{}: {}", at(place), text::printable(&text::shorten(message, 300)))
        }
        Answer::Stub(_) => {
            "nothing: it reached code that is missing or does not compile".to_string()
        }
    }
}

fn show_items(items: &[String]) -> String {
    // Quotes reveal what is hard to see, such as an empty word or a stray "\r".
    let show = |item: &String| match item.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !item.is_empty()
    {
        true => text::shorten(item, 30),
        false => format!("{:?}", text::shorten(item, 30)),
    };
    let shown: Vec<String> = items.iter().take(MOST_SHOWN).map(show).collect();
    let more = if items.len() > MOST_SHOWN { ", and more" } else { "" };
    format!("[{}{more}]", shown.join(", "))
}

fn differences(expected: &[String], got: &[String]) -> Vec<String> {
    let left_over = |items: &[String], others: &[String]| {
        let mut counts = std::collections::HashMap::new();
        others.iter().for_each(|other| *counts.entry(other.as_str()).or_insert(0) += 1);
        let is_spare = |item: &&String| {
            counts.get_mut(item.as_str()).is_none_or(|count| {
                *count -= 1;
                *count < 0
            })
        };
        items.iter().filter(is_spare).cloned().collect::<Vec<_>>()
    };
    let lines = [("missing", left_over(expected, got)), ("extra", left_over(got, expected))];
    let lines = lines.iter().filter(|(_, items)| !items.is_empty());
    let lines: Vec<String> =
        lines.map(|(label, items)| format!("{label}: {}", show_items(items))).collect();
    if lines.is_empty() {
        vec!["nothing is missing or extra, but the order is wrong".to_string()]
    } else {
        lines
    }
}
