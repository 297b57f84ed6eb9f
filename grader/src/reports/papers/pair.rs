//! The file about two submissions. It has no marks, and names no third student.

use anyhow::Result;
use minijinja::context;

use crate::common::text;
use crate::evidence::{Pair, Side};
use crate::platforms::intake::Person;
use crate::reports::html::TEMPLATES;
use crate::reports::pair;
use crate::reports::results::Results;

/// Where the two are in the list of similar pairs, in either order.
pub fn place(results: &Results, ids: [&str; 2]) -> Option<usize> {
    results.similar.iter().position(|Pair { a, b, .. }| ids == [a, b] || ids == [b, a])
}

pub fn page(results: &Results, ids: [&str; 2], written: &str) -> Result<String> {
    let place = place(results, ids);
    let [a, b] = ids.map(String::from);
    let unlisted = Pair { a, b, score: 0.0, review: false, evidence: Vec::new(), sides: None };
    let mut found = place.map_or(unlisted, |place| results.similar[place].clone());
    let ids = [found.a.clone(), found.b.clone()];
    let members = ids.each_ref().map(|id| results.submissions.iter().find(|one| one.id == *id));

    // Only the closest pairs have what they share marked. Any two can be lined up.
    let is_explained = found.sides.is_some();
    found.sides.get_or_insert_with(|| {
        members.map(|marked| Side {
            sources: marked.map(|marked| marked.sources.clone()).unwrap_or_default(),
            matches: Default::default(),
        })
    });
    let member = |side: usize| {
        let sources = found.sides.as_ref().map(|sides| &sides[side].sources);
        context! {
            is_earlier => members[side].is_none(),
            people => members[side].iter().flat_map(|one| &one.people).map(describe).collect::<Vec<_>>(),
            handed_in => members[side].and_then(|one| one.times.handed_in.clone()),
            fingerprint => sources.filter(|code| !code.is_empty()).map(|code| code.fingerprint()),
        }
    };
    let values = context! {
        title => &results.title,
        written,
        members => vec![member(0), member(1)],
        rank => place.map(|place| place + 1),
        class_size => results.submissions.len(),
        stands_out => found.review,
        is_explained,
        pair => pair::view(&found, results.who()),
    };
    Ok(TEMPLATES.get_template("pair-file.html")?.render(values)?)
}

fn describe(person: &Person) -> String {
    let mut known = vec![&*person.name, &person.student_id, &person.email];
    known.retain(|part| !part.is_empty());
    text::printable(&if known.is_empty() { person.label().into() } else { known.join(", ") })
}
