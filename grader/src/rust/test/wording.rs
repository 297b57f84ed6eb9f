//! A missed test, put into words.

use std::collections::HashMap;

use super::case_words::CaseWords;
use super::comparing::Mismatch;
use super::inputs::Input;
use super::miss::Miss;
use super::protocol::{Reply, Stop};
use super::trial::Trial;
use super::{ending, misfit, other_kinds, paste};
use crate::assignment::{MarkedTest, TestCase};
use crate::common::sources::short_name;
use crate::common::{digest, text};
use crate::course::{Limits, Seconds};
use crate::evidence::{Detail, Failure};
use crate::rust::build::{TestProgram, is_in_a_comparison};
use crate::source::{self, Token};

/// A wrong answer can be very long.
const MOST_ITEMS: usize = 40;
const MOST_CHARACTERS: usize = 600;

/// Work is heavy if its input has so many bytes, or the model takes so long.
const LARGE_INPUT: usize = 10_000;
const HEAVY_SECONDS: f64 = 0.03;

/// The failure of a marked test, so far without a lesson.
pub fn failure(trial: &Trial, test: &MarkedTest, miss: &Miss) -> Failure {
    let is_a_misfit = miss.stub().is_some_and(|name| stub_reached(trial, miss, name).is_none());
    let failure = Failure { is_a_misfit, ..described(trial, test, miss) };
    let limits = trial.suite.compiler.tools.limits;
    match (miss, miss.reply()) {
        // An input that is given less time is a test of speed, and no limit is at fault.
        (Miss::Input(found), Some(reply)) if found.input.time < 1.0 && reply.is_a_time_out() => {
            Failure { limit: None, ..failure }
        }
        (_, reply) => {
            let may_be_right = reply.is_some_and(|reply| ending::may_be_right(reply, limits));
            Failure { may_be_right, ..failure }
        }
    }
}

/// What stopped the code, with the limits as they were for this input or case.
fn stopped(trial: &Trial, cause: Stop, input: Option<&Input>, case: Option<&TestCase>) -> String {
    let (usual, share) = (trial.suite.compiler.tools.limits, input.map_or(1.0, |input| input.time));
    let [cpu_seconds, wall_seconds] =
        [usual.cpu_seconds, usual.wall_seconds].map(|limit| Seconds(limit.0 * share));
    let limits = Limits { cpu_seconds, wall_seconds, ..usual.clone() };
    let is_heavy = input.is_some_and(|input| input.encoded.len() > LARGE_INPUT || share < 1.0)
        || case.is_some_and(|case| case.model_seconds.0 >= HEAVY_SECONDS);
    if is_heavy { ending::stop_in_heavy_work(cause, &limits) } else { ending::stop(cause, &limits) }
}

fn described(trial: &Trial, test: &MarkedTest, miss: &Miss) -> Failure {
    let (reason, prepared) = (reason(trial, test, miss), trial.suite.prepared);
    let limit =
        miss.reply().and_then(|reply| ending::limit(reply, trial.suite.compiler.tools.limits));
    match miss {
        Miss::Case(place, reply) => {
            let got = match (reply, program(trial, miss)) {
                (Reply::Stub(name), program) if !trial.build.salvage.stubs.contains(name) => {
                    let errors = program.map(TestProgram::errors).filter(|said| !said.is_empty());
                    errors.unwrap_or("the test is not in the program that was built".to_string())
                }
                _ => ending::in_full(reply, trial.suite.compiler.tools.limits),
            };
            let call = trial.suite.compiler.assignment.case_name(&prepared.cases, *place);
            let got = text::printable_lines(&text::shorten(&prepared.unsalted(&got), 1500));
            let detail =
                Detail { call, expected: "a pass".to_string(), got, differences: Vec::new() };
            Failure { reason, detail: Some(detail), limit, ..Failure::default() }
        }
        Miss::Input(mismatch) => {
            let is_telling = !trial.suite.compiler.assignment.comparisons
                [mismatch.input.set.comparison]
                .has_summary;
            let signature = match &mismatch.reply {
                Reply::Value(got) if is_telling => {
                    Some(digest::name(&[call(trial, &mismatch.input).as_bytes(), got.as_bytes()]))
                }
                _ => None,
            };
            let is_about_the_input = !matches!(
                mismatch.reply,
                Reply::Stub(_) | Reply::Stopped(Stop::Slow | Stop::Budget)
            );
            let topic = Some(mismatch.input.topic.clone())
                .filter(|topic| !topic.is_empty() && is_about_the_input);
            Failure {
                reason,
                topic,
                detail: Some(detail(trial, mismatch)),
                limit,
                signature,
                ..Failure::default()
            }
        }
        Miss::Whole(_) => {
            let [call, expected, got] =
                ["the whole test", "a pass in time", "too slow"].map(String::from);
            let detail = Some(Detail { call, expected, got, differences: Vec::new() });
            Failure { reason, detail, ..Failure::default() }
        }
        Miss::Repeats(input) => {
            Failure { reason, detail: Some(repeating(trial, input)), ..Failure::default() }
        }
    }
}

/// What went wrong in a public check. Its inputs are no secret.
pub fn public_result(trial: &Trial, test: &MarkedTest, miss: &Miss) -> String {
    match miss {
        Miss::Input(mismatch) => detail(trial, mismatch).to_string(),
        _ => reason(trial, test, miss),
    }
}

fn reason(trial: &Trial, test: &MarkedTest, miss: &Miss) -> String {
    let suite = trial.suite;
    let input = match miss {
        Miss::Case(..) | Miss::Whole(_) => None,
        Miss::Input(mismatch) => Some(&mismatch.input),
        Miss::Repeats(input) => Some(&**input),
    };
    let only = test.about.first().filter(|_| test.about.len() == 1 && input.is_some());
    let named = input.map(|input| &input.calling).filter(|name| !name.is_empty()).or(only);
    let who = named.map_or("Your code".to_string(), |name| format!("`{name}`"));
    let case =
        if let Miss::Case(place, _) = miss { suite.prepared.cases.get(*place) } else { None };
    let reason = match miss.reply() {
        None => format!(
            "{who} is not random: it gives the same every time that the program is started."
        ),
        Some(Reply::Stub(name)) => match stub_reached(trial, miss, name) {
            Some(label) => return format!("This test needs `{label}`, {}.", lack(trial, label)),
            None => not_run(trial, miss, name),
        },
        Some(reply @ Reply::Panic { place, .. }) if reply.is_unwritten() => {
            format!("{who} reached a `todo!`{}: it is not written yet.", at(trial, place))
        }
        Some(Reply::Panic { place, .. })
            if !at(trial, place).is_empty() || (input.is_some() && !is_in_a_comparison(place)) =>
        {
            format!("{who} panicked{}.", at(trial, place))
        }
        Some(Reply::Stopped(cause)) => format!("{who} {}.", stopped(trial, *cause, input, case)),
        Some(Reply::Wrong { reason, .. }) => reason.clone(),
        Some(Reply::Failed(how)) if how.contains("should have panicked") => {
            "Your code should have panicked, but did not.".into()
        }
        Some(Reply::Failed(_)) => "The test returned an error.".into(),
        Some(_) if input.is_some() => format!("{who} gave a wrong answer."),
        Some(Reply::Panic { message, place })
            if case.and_then(TestCase::io).is_some() || !is_in_the_tests(trial, miss, place) =>
        {
            elsewhere(message, place)
        }
        Some(_) => "A check failed: your code did not give what the test expects.".into(),
    };
    let Miss::Case(place, reply) = miss else { return reason };
    if let Some(words) = case.and_then(|case| other_kinds::words(suite, *place, case, reply)) {
        return reason + &words;
    }
    let case = CaseWords::of(suite, test, *place);
    let more = match reply {
        _ if reply.would_pass_under_cargo() => {
            " `cargo test` passes this test, since it expects a panic or a failure. But a `todo!` earns no marks.".into()
        }
        Reply::Panic { .. } if case.expects_a_panic && !reply.is_unwritten() => {
            " The test expects a panic, but with another message.".into()
        }
        _ => String::new(),
    };
    let command = (is_public(trial, miss) && !reply.would_pass_under_cargo()).then(|| {
        let name = &suite.prepared.cases[*place].name;
        format!(" To see it yourself, run `cargo test {name} -- --include-ignored`.")
    });
    format!("{reason} {case}{more}{}", command.unwrap_or_default())
}

/// A panic with no place is one that the harness did not see, and so most likely a check's.
fn is_in_the_tests(trial: &Trial, miss: &Miss, place: &str) -> bool {
    let path = place.rsplit_once(':').map_or(place, |(path, _)| path);
    let name = |path: &'_ str| path.rsplit('/').next().unwrap_or_default().to_string();
    let is_ours =
        |program: &TestProgram| program.code.iter().any(|(own, _)| name(own) == name(path));
    // Crates such as assert_cmd make their checks in a closure, which the library's `ops` calls.
    place.is_empty()
        || (!is_in_std(place) && !place.starts_with("src/"))
        || place.contains("core/src/ops/function.rs")
        || (!is_in_std(place) && program(trial, miss).is_some_and(is_ours))
}

fn is_in_std(place: &str) -> bool {
    ["core", "alloc", "std"].iter().any(|name| place.contains(&format!("/library/{name}/src/")))
}

/// A panic that is neither at a line of the student's nor a check's. Its message may hold hidden
/// input, so only its kind is told.
fn elsewhere(message: &str, place: &str) -> String {
    const KINDS: [(&str, &str); 8] = [
        ("with overflow", "a number overflowed"),
        ("by zero", "a number was divided by zero"),
        ("divisor of zero", "a number was divided by zero"),
        ("capacity overflow", "too much room was asked for"),
        ("char boundary", "a string was cut inside a character"),
        ("index", "an index was out of range"),
        ("borrowed", "a `RefCell` was borrowed already"),
        ("unwrap()", "an `unwrap` failed"),
    ];
    let kind = KINDS.iter().find(|(words, _)| message.contains(words));
    let kind = kind.map(|(_, kind)| format!(": {kind}")).unwrap_or_default();
    match is_in_std(place) {
        true => format!("There was a panic inside a call of Rust's standard library{kind}."),
        false => format!("There was a panic inside the code that came with the assignment{kind}."),
    }
}

fn is_public(trial: &Trial, miss: &Miss) -> bool {
    let (assignment, cases) = (trial.suite.compiler.assignment, &trial.suite.prepared.cases);
    matches!(miss, Miss::Case(index, _) if assignment.is_public(&cases[*index]))
}

fn program<'t>(trial: &'t Trial, miss: &Miss) -> Option<&'t TestProgram> {
    match miss {
        Miss::Case(index, _) => {
            trial.build.tests.get(&trial.suite.prepared.cases[*index].program()?)
        }
        Miss::Input(_) | Miss::Repeats(_) => trial.build.observer.as_ref(),
        Miss::Whole(_) => None,
    }
}

/// The student's function that the stub called `name` stands for. `None` if it stands for a test.
fn stub_reached<'t>(trial: &'t Trial, miss: &Miss, name: &str) -> Option<&'t String> {
    let own = trial.build.salvage.stubs.iter().find(|stub| *stub == name);
    own.or_else(|| misfit::stub_of_a_macro(&trial.build, &program(trial, miss)?.repairs))
}

/// Why the function with this label is a stub.
fn lack(trial: &Trial, label: &String) -> String {
    let salvage = &trial.build.salvage;
    match salvage.missing_file_of(label) {
        Some(file) => {
            format!("which belongs in {}, a file that was not handed in", short_name(file))
        }
        None if salvage.refused.contains(label) => {
            "which has something that this assignment does not allow".into()
        }
        None => "which is missing or does not compile".into(),
    }
}

/// Why a test was not run, though the student's code compiles.
fn not_run(trial: &Trial, miss: &Miss, name: &str) -> String {
    let explain = |program: &TestProgram| {
        let why = misfit::reason(&trial.build, &program.repairs, name, is_public(trial, miss))?;
        Some(match program.path {
            Some(_) => format!("This test does not fit your code{why}"),
            None => format!("This test, or one that is built with it, does not fit your code{why}"),
        })
    };
    program(trial, miss).and_then(explain).unwrap_or_else(|| {
        "This test was not run, because the module or the program that it belongs to is not part of your \
         crate. Compare your files, `mod` lines and `#[cfg]` attributes with the handout's."
            .to_string()
    })
}

pub(super) fn detail(trial: &Trial, mismatch: &Mismatch) -> Detail {
    let expected = &mismatch.expected;
    let said = |message: &str| text::printable(&text::shorten(message, 300));
    let got = match &mismatch.reply {
        Reply::Value(got) => show(got),
        Reply::Panic { message, place } if is_in_a_comparison(place) => said(message),
        Reply::Panic { message, place } => {
            format!("a panic{}: {}", at(trial, place), said(message))
        }
        Reply::Stopped(cause) => {
            format!("nothing: it {}", stopped(trial, *cause, Some(&mismatch.input), None))
        }
        Reply::Stub(name) if trial.build.salvage.stubs.contains(name) => {
            format!("nothing: it needs `{name}`, which had to be left out")
        }
        _ => "nothing: this call does not fit your code".to_string(),
    };
    let lists = if let Reply::Value(got) = &mismatch.reply {
        items(expected).zip(items(got))
    } else {
        None
    };
    let differences = lists.map(|(expected, got)| differences(&expected, &got)).unwrap_or_default();
    Detail { call: call(trial, &mismatch.input), expected: show(expected), got, differences }
}

pub(super) fn repeating(trial: &Trial, input: &Input) -> Detail {
    Detail {
        call: format!("{}, in two runs", call(trial, input)),
        expected: "something else in each run".to_string(),
        got: "the same every time that the program is started".to_string(),
        differences: Vec::new(),
    }
}

pub(super) fn call(trial: &Trial, input: &Input) -> String {
    let comparison = &trial.suite.compiler.assignment.comparisons[input.set.comparison];
    let call = if input.shown_as.is_empty() {
        paste::call(comparison, input)
    } else {
        input.shown_as.clone()
    };
    text::printable_lines(&text::shorten(&call, 2 * MOST_CHARACTERS))
}

/// The place of a panic, if it is a line of the student's own files and so can hold nothing hidden.
fn at(trial: &Trial, place: &str) -> String {
    let is_theirs = place.rsplit_once(':').is_some_and(|(path, line)| {
        let lines = trial.build.salvage.original.get(path).map_or(0, |text| text.lines().count());
        line.parse().is_ok_and(|line| (1..=lines).contains(&line)) && !line.starts_with(['0', '+'])
    });
    if is_theirs { format!(" at {}", text::printable(place)) } else { String::new() }
}

/// The items of a list, as `{:?}` prints one.
fn items(value: &str) -> Option<Vec<&str>> {
    let tokens = value.starts_with('[').then(|| source::tokens(value))?;
    let inside = tokens
        .get(1..source::group_length(&tokens) - 1)
        .filter(|inside| inside.len() + 2 == tokens.len())?;
    let mut depth = 0;
    let items = inside.split(|token| {
        depth += i32::from(token.opens()) - i32::from(token.closes());
        depth == 0 && token.text == ","
    });
    Some(
        items
            .filter_map(|item: &[Token]| Some(&value[item.first()?.start..item.last()?.end()]))
            .collect(),
    )
}

fn show(value: &str) -> String {
    items(value).map_or_else(
        || text::printable(&text::shorten(value, MOST_CHARACTERS)),
        |items| show_items(&items),
    )
}

fn show_items(items: &[&str]) -> String {
    // Quotes stay where they reveal what is hard to see, such as an empty text or a stray "\r".
    let show = |item: &&str| {
        let bare = item.strip_prefix('"').and_then(|item| item.strip_suffix('"'));
        let is_plain =
            |bare: &&str| !bare.is_empty() && bare.bytes().all(|byte| byte.is_ascii_alphabetic());
        text::printable(&text::shorten(bare.filter(is_plain).unwrap_or(item), 120))
    };
    let shown: Vec<String> = items.iter().take(MOST_ITEMS).map(show).collect();
    format!("[{}{}]", shown.join(", "), if items.len() > MOST_ITEMS { ", and more" } else { "" })
}

fn differences(expected: &[&str], got: &[&str]) -> Vec<String> {
    fn left_over<'a>(items: &[&'a str], others: &[&str]) -> Vec<&'a str> {
        let mut counts: HashMap<&str, i32> = HashMap::new();
        others.iter().for_each(|other| *counts.entry(other).or_default() += 1);
        let is_spare = |item: &&str| {
            counts.get_mut(*item).is_none_or(|count| {
                *count -= 1;
                *count < 0
            })
        };
        items.iter().copied().filter(is_spare).collect()
    }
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
