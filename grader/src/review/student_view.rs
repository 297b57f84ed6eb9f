//! One student as the page shows them: the code, why each test failed, and what has been decided.

use anyhow::Result;
use serde_json::{Value, json};

use super::items;
use super::mask::Mask;
use super::state::{State, key_of};
use crate::common::sources::{Sources, is_binary, short_name};
use crate::common::text;
use crate::marking::{Decision, Fault, Marked, TestMark};
use crate::overrides::Change;
use crate::reports::history::{Event, MarkHistory};
use crate::reports::listing::{Listing, start_of};
use crate::reports::{self, pair};

/// A large group of copies would otherwise be slow to open. `grader pair` shows any of the others.
const MOST_PAIRS_SHOWN: usize = 3;

pub fn of(state: &State, place: usize, hides_names: bool) -> Result<Value> {
    let marked = &state.results.submissions[place];
    let mask = mask_of(state, &marked.id, hides_names);
    let items = items::of(state, place, hides_names);
    let pairs = items.iter().filter_map(|item| item.pair).take(MOST_PAIRS_SHOWN);
    let mut view = json!({
        "key": state.class.keys[place],
        "who": state.who(&marked.id, hides_names),
        "revision": state.revision,
        "fingerprint": marked.work(),
        "total": marked.total,
        "provisional": marked.provisional,
        "sum": marked.sum(),
        "times": reports::times(&marked.times),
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
        "faults": state.class.faults[place].iter().map(|found| fault(state, found)).collect::<Vec<_>>(),
        "files": files(&marked.sources, &mask),
        "pairs": pairs.map(|number| side_by_side(state, number, hides_names)).collect::<Result<Vec<_>>>()?,
        "items": items,
    });
    mask.view(&mut view, false);
    Ok(view)
}

/// Each step of the mark: when it was, and what changed and why.
pub fn history(state: &State, place: usize, history: &MarkHistory, hides_names: bool) -> Value {
    let id = &state.results.submissions[place].id;
    let step = |event: &Event| {
        json!([history.when(event.at), format!("{}. {}", event.marks(), event.why())])
    };
    let mut view = history.of(id).iter().map(step).collect();
    mask_of(state, id, hides_names).view(&mut view, true);
    view
}

fn mask_of(state: &State, id: &str, hides_names: bool) -> Mask {
    let place = state.class.place_of(&key_of(id)).filter(|_| hides_names);
    place.map_or_else(Mask::nothing, |place| Mask::of(&state.results.submissions[place]))
}

fn test(test: &TestMark) -> Value {
    json!({
        "number": test.number,
        "title": test.title,
        "passed": test.passed,
        "marks": test.marks,
        "max": test.max,
        "reason": test.reason,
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
        "withdrawn": entry.withdrawn,
        "shared_with": shared_with,
        "is_stale": is_stale,
        "outcome": outcome,
        "rivals": rivals,
        "comment": comment,
        "saved_comment": if let Change::SavedComment { saved_comment, .. } = &entry.change { Some(saved_comment) } else { None },
        "subject": format!("{:?}", entry.subject()),
        "closes": if let Change::Close { close } = &entry.change { Some(close) } else { None },
    })
}

/// With how many students a decision about it would reach: in general, and for each of its tests.
fn fault(state: &State, fault: &Fault) -> Value {
    let class = &state.class;
    let theirs = class.sharing[&fault.key].iter().flat_map(|&place| &class.faults[place]);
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

/// Each line is HTML in which the student's own text is escaped.
fn files(sources: &Sources, mask: &Mask) -> Vec<Value> {
    let file = |(path, text): (&str, &str)| {
        json!({
            "name": text::printable(short_name(path)),
            "label": mask.sentence(&text::printable(short_name(path))),
            "lines": Listing::default().lines(&mask.code(start_of(text))),
            "is_cut": start_of(text).len() < text.len() && !is_binary(text),
        })
    };
    sources.iter().map(file).collect()
}

fn side_by_side(state: &State, number: usize, hides_names: bool) -> Result<Value> {
    let mut found = state.results.similar[number].clone();
    let masks = [&found.a, &found.b].map(|id| mask_of(state, id, hides_names));
    // Copied code may carry either name.
    let masked = |text: &str| masks[1].code(&masks[0].code(text));
    for side in found.sides.iter_mut().flatten() {
        side.sources = side.sources.map_rust(|_, text| masked(text));
    }
    // A file may be named after its author.
    let renamed =
        |path: &str| masks.iter().fold(path.to_string(), |path, mask| mask.sentence(&path));
    for side in found.sides.iter_mut().flatten() {
        side.sources = side.sources.iter().map(|(path, text)| (renamed(path), text)).collect();
        side.matches = std::mem::take(&mut side.matches)
            .into_iter()
            .map(|(path, spans)| (renamed(&path), spans))
            .collect();
    }
    let mut evidence = json!(found.evidence);
    masks.iter().for_each(|mask| mask.view(&mut evidence, true));
    found.evidence = serde_json::from_value(evidence)?;
    let who = |id: &str| state.who(id, hides_names);
    Ok(
        json!({ "title": format!("{} and {}", who(&found.a), who(&found.b)), "html": pair::html(&found, who)? }),
    )
}
