//! One student as the page shows them: the code, why each test failed, and what has been decided.

use anyhow::Result;
use serde_json::{Value, json};

use super::state::{State, key_of, key_of_comment, who};
use super::{audience, items};
use crate::common::fences;
use crate::common::sources::{Sources, is_binary};
use crate::marking::{Decision, Fault, Marked, TestMark};
use crate::overrides::Change;
use crate::reports::history::{Event, MarkHistory};
use crate::reports::listing::{Listing, start_of};
use crate::reports::{self, Mask, pair, speed};
use crate::source;

/// A large group of copies would otherwise be slow to open. `grader pair` shows any of the others.
const MOST_PAIRS_SHOWN: usize = 3;

pub fn of(state: &State, marked: &Marked, hides_names: bool) -> Result<Value> {
    let mask = state.mask(hides_names);
    let items = items::of(state, marked, hides_names);
    let audiences = audience::of(state, marked, hides_names).into_iter();
    let pairs = items.iter().filter_map(|item| item.pair).take(MOST_PAIRS_SHOWN);
    let mut view = json!({
        "key": key_of(&marked.id),
        "who": who(marked, hides_names),
        "revision": state.revision,
        "fingerprint": marked.work(),
        "total": marked.total,
        "provisional": marked.provisional,
        "audiences": audiences.map(|choice| (choice.key, choice.label)).collect::<Vec<_>>(),
        "sum": marked.sum(),
        "times": reports::times(marked),
        "notes": marked.notes,
        "tests": marked.tests.iter().map(test).collect::<Vec<_>>(),
        "style": marked.style,
        "criteria": marked.criteria,
        "penalties": marked.penalties.iter().map(|penalty| {
            json!({ "rule": penalty.rule, "title": penalty.rule.title(), "marks": penalty.marks, "reason": penalty.reason })
        }).collect::<Vec<_>>(),
        "findings": marked.findings,
        "errors": marked.compile_errors,
        "decisions": marked.decisions.iter().map(|found| decision(marked, found)).collect::<Vec<_>>(),
        "faults": state.class.faults[state.class.place_of(marked)].iter().map(|found| fault(state, found)).collect::<Vec<_>>(),
        "files": files(&marked.sources, mask),
        "pairs": pairs.map(|number| side_by_side(state, number, hides_names)).collect::<Result<Vec<_>>>()?,
        "items": items,
    });
    mask.view(&mut view, &marked.sources);
    for test in view["tests"].as_array_mut().into_iter().flatten() {
        test["reason"] = json!(fences::parts(test["reason"].as_str().unwrap_or_default()));
    }
    Ok(view)
}

/// Each step of the mark: when it was, and what changed and why.
pub fn history(state: &State, marked: &Marked, history: &MarkHistory, hides_names: bool) -> Value {
    let step = |event: &Event| {
        let why = state.mask(hides_names).sentence(&event.why());
        json!([history.when(event.at), format!("{}. {why}", event.marks())])
    };
    history.of(&marked.id).iter().map(step).collect()
}

fn test(test: &TestMark) -> Value {
    json!({
        "number": test.number,
        "title": test.title,
        "passed": test.passed,
        "marks": test.marks,
        "max": test.max,
        "reason": test.reason,
        "speed": test.time.map(speed::sentence),
        "mistakes": test.lesson.mistakes.iter().map(|mistake| &mistake.name).collect::<Vec<_>>(),
        "hidden": test.hidden,
        "example": test.lesson.example.as_ref().map(|example| &example.detail),
    })
}

fn decision(
    marked: &Marked,
    Decision { entry, text, shared_with, is_stale, outcome, rivals }: &Decision,
) -> Value {
    let comment = match &entry.change {
        Change::Comment { at, .. } | Change::SavedComment { at, .. } => {
            let (file, line) = at.clone().unzip();
            let mut here =
                marked.comments.iter().filter(|found| found.file == file && found.line == line);
            here.find(|found| text.ends_with(&format!(": {}", found.text)))
        }
        _ => None,
    };
    json!({
        "id": entry.id,
        "text": text,
        "reason": entry.reason,
        "signature": entry.signature,
        "restored": entry.restored,
        "withdrawn": entry.withdrawn,
        "shared_with": shared_with,
        "is_stale": is_stale,
        "outcome": outcome,
        "rivals": rivals,
        "comment": comment,
        "saved_comment": if let Change::SavedComment { saved_comment, .. } = &entry.change { Some(key_of_comment(saved_comment)) } else { None },
        "is_deduction": matches!(entry.change, Change::Deduct { .. }),
        "closes": if let Change::Close { close } = &entry.change { Some(close) } else { None },
    })
}

/// With how many students a decision about it would reach: in general, and for each of its tests.
fn fault(state: &State, fault: &Fault) -> Value {
    let class = &state.class;
    let theirs = class.sharing[&fault.key].iter().flat_map(|&index| &class.faults[index]);
    let theirs: Vec<&Fault> = theirs.filter(|other| other.key == fault.key).collect();
    let reach =
        |test: &usize| (*test, theirs.iter().filter(|other| other.tests.contains(test)).count());
    json!({
        "key": fault.key,
        "label": fault.label,
        "count": theirs.len(),
        "tests": fault.tests.iter().map(reach).collect::<Vec<_>>(),
    })
}

/// Each line is HTML in which the student's own text is escaped, or null if it is earlier feedback.
fn files(sources: &Sources, mask: &Mask) -> Vec<Value> {
    let file = |((path, text), name): ((&str, &str), String)| {
        let old_remarks = source::remark_lines(start_of(text));
        let lines = (1..).zip(Listing::default().lines(&mask.code(path, start_of(text))));
        let lines = lines.map(|(number, line)| (!old_remarks.contains(&number)).then_some(line));
        json!({
            "name": name,
            "lines": lines.collect::<Vec<_>>(),
            "is_cut": start_of(text).len() < text.len() && !is_binary(text),
        })
    };
    sources.iter().zip(mask.file_names(sources)).map(file).collect()
}

fn side_by_side(state: &State, number: usize, hides_names: bool) -> Result<Value> {
    let (mut found, mask) = (state.results.similar[number].clone(), state.mask(hides_names));
    found.sides = found.sides.map(|sides| sides.map(|side| mask.side(&side)));
    found.evidence = found.evidence.iter().map(|line| mask.sentence(line)).collect();
    let who = |id: &str| state.who(id, hides_names);
    let member = |id: &String| {
        let ours = state.class.submission(id);
        let handed_in = ours.map(|marked| &marked.times.handed_in);
        json!({ "key": ours.map(|_| key_of(id)), "who": who(id), "handed_in": handed_in })
    };
    Ok(json!({ "members": ([&found.a, &found.b].map(member)), "html": pair::html(&found, who)? }))
}
