//! The class as the page's list shows it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::items;
use super::options::{Options, login};
use super::state::{State, key_of, key_of_comment, who};
use crate::common::text;
use crate::marking::{Decision, Marked};
use crate::overrides::{Change, SavedComment};
use crate::platforms::intake::Person;

pub fn of(state: &State, options: &Options, hides_names: bool) -> Value {
    let (results, class) = (&state.results, &state.class);
    let mut rows: Vec<&Marked> = results.submissions.iter().collect();
    // The order of the alphabet would give names away.
    if hides_names {
        rows.sort_by_cached_key(|marked| key_of(&marked.id));
    }
    let absent = results.absent.iter().filter(|_| !hides_names);
    let absent =
        absent.map(|person| json!({ "who": text::printable(person.label()), "ids": ids(person) }));
    json!({
        "review": options.review_id(),
        "revision": state.revision,
        "title": results.title,
        "max": results.max,
        "criteria": class.snapshot.scheme.criteria,
        "sections": class.sections(),
        // They name people who are not being marked.
        "notices": if hides_names { &[][..] } else { &results.notices },
        "students": rows.into_iter().map(|marked| row(state, marked, hides_names)).collect::<Vec<_>>(),
        "absent": absent.collect::<Vec<_>>(),
        "faults": shared_faults(state),
        "comments": saved_comments(state, hides_names),
        "asked": {
            "marker": options.marker,
            "user": login(),
            "section": options.section,
            "share": options.share,
            "hide_names": options.hide_names,
        },
    })
}

fn row(state: &State, marked: &Marked, hides_names: bool) -> Value {
    let class = &state.class;
    let people = marked.people.iter().filter(|_| !hides_names);
    let open = items::of(state, marked, hides_names).into_iter().filter(|item| item.is_open);
    let open =
        open.map(|item| json!({ "key": item.key, "title": item.title, "holds": item.holds, "urgency": item.urgency }));
    json!({
        "key": key_of(&marked.id),
        "submission": key_of(marked.submission_id()),
        "who": who(marked, hides_names),
        "ids": people.flat_map(ids).collect::<Vec<_>>(),
        "sections": class.snapshot.sections.get(marked.submission_id()).map_or(&[][..], Vec::as_slice),
        "total": marked.total,
        "provisional": marked.provisional,
        "fingerprint": marked.work(),
        "open": open.collect::<Vec<_>>(),
        "faults": class.faults[class.place_of(marked)].iter().map(|fault| &fault.key).collect::<Vec<_>>(),
    })
}

fn ids(person: &Person) -> [&String; 3] {
    [&person.email, &person.username, &person.student_id]
}

/// Those that two students or more have, the commonest first.
fn shared_faults(state: &State) -> Vec<Value> {
    let class = &state.class;
    let mut shared: Vec<_> = class.sharing.iter().filter(|(_, places)| places.len() > 1).collect();
    shared.sort_by_key(|(key, places)| (Reverse(places.len()), *key));
    let described = shared.into_iter().filter_map(|(key, places)| {
        let fault = class.faults[places[0]].iter().find(|fault| fault.key == *key)?;
        Some(json!({ "key": key, "label": fault.label, "count": places.len() }))
    });
    described.collect()
}

/// Each wording that stands, with how many students have the comment.
fn saved_comments(state: &State, hides_names: bool) -> Vec<Value> {
    let names = |marked: &Marked| -> BTreeSet<String> {
        let standing = marked.decisions.iter().filter(|decision| decision.entry.stands());
        let name = |decision: &Decision| match &decision.entry.change {
            Change::SavedComment { saved_comment, .. } => Some(saved_comment.clone()),
            _ => None,
        };
        standing.filter_map(name).collect()
    };
    let uses: Vec<BTreeSet<String>> = state.results.submissions.iter().map(names).collect();
    let is_offered = |saved: &&SavedComment| {
        let is_the_last =
            || state.overrides.wordings(&saved.name).iter().any(|last| last.id == saved.id);
        saved.withdrawn.is_none()
            || (is_the_last() && uses.iter().any(|names| names.contains(&saved.name)))
    };
    let standing = state.overrides.comments.iter().filter(is_offered);
    let view = standing.map(|saved| {
        json!({
            "id": saved.id,
            "name": key_of_comment(&saved.name),
            "text": state.mask(hides_names).sentence(&saved.text),
            "deduct": saved.deduct,
            "by": saved.signature.by,
            "uses": uses.iter().filter(|names| names.contains(&saved.name)).count(),
            "is_in_conflict": state.overrides.wordings(&saved.name).len() > 1,
        })
    });
    view.collect()
}
