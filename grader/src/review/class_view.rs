//! The class as the page's list shows it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::items;
use super::options::Options;
use super::state::State;
use crate::marking::{Decision, Marked};
use crate::overrides::{Change, SavedComment};

pub fn of(state: &State, options: &Options, hides_names: bool) -> Value {
    let (results, class) = (&state.results, &state.class);
    let mut places: Vec<usize> = (0..results.submissions.len()).collect();
    // The order of the alphabet would give names away.
    if hides_names {
        places.sort_by_key(|&place| &class.keys[place]);
    }
    let user = ["USER", "USERNAME"].iter().find_map(|name| std::env::var(name).ok());
    json!({
        "revision": state.revision,
        "title": results.title,
        "max": results.max,
        "criteria": class.snapshot.scheme.criteria,
        "sections": class.sections(),
        // They name people who are not being marked.
        "notices": if hides_names { &[][..] } else { &results.notices },
        "students": places.into_iter().map(|place| row(state, place, hides_names)).collect::<Vec<_>>(),
        "faults": shared_faults(state),
        "comments": saved_comments(state),
        "asked": {
            "marker": options.marker,
            "user": user,
            "section": options.section,
            "share": options.share,
            "hide_names": options.hide_names,
        },
    })
}

fn row(state: &State, place: usize, hides_names: bool) -> Value {
    let (marked, class) = (&state.results.submissions[place], &state.class);
    let people = marked.people.iter().filter(|_| !hides_names);
    let ids = people.flat_map(|person| [&person.email, &person.username, &person.student_id]);
    let open = items::of(state, place, hides_names).into_iter().filter(|item| item.is_open);
    let open =
        open.map(|item| json!({ "key": item.key, "title": item.title, "urgency": item.urgency }));
    json!({
        "key": class.keys[place],
        "who": state.who(&marked.id, hides_names),
        "ids": ids.collect::<Vec<_>>(),
        "sections": class.snapshot.sections.get(&marked.id).map_or(&[][..], Vec::as_slice),
        "total": marked.total,
        "provisional": marked.provisional,
        "fingerprint": marked.work(),
        "open": open.collect::<Vec<_>>(),
        "faults": class.faults[place].iter().map(|fault| &fault.key).collect::<Vec<_>>(),
    })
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
fn saved_comments(state: &State) -> Vec<Value> {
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
            "name": saved.name,
            "text": saved.text,
            "deduct": saved.deduct,
            "by": saved.signature.by,
            "uses": uses.iter().filter(|names| names.contains(&saved.name)).count(),
            "is_in_conflict": state.overrides.wordings(&saved.name).len() > 1,
        })
    });
    view.collect()
}
