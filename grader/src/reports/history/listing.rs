//! Changes of marks, as lines for the terminal.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use jiff::Timestamp;
use rust_decimal::Decimal;

use super::ledger::{Changes, MarkHistory};
use super::moves::{self, is_same};
use super::record::Event;
use crate::common::text;
use crate::platforms::intake::Person;
use crate::platforms::records::Directory;

/// When more students than this share their causes, one line stands for them all.
const MOST_NAMED: usize = 3;
/// `grader history` has the rest of both.
const MOST_LINES: usize = 12;
const MOST_CAUSES: usize = 3;

impl Changes {
    /// A short list, however many marks changed. A first run has none.
    pub fn lines(&self) -> Vec<String> {
        if self.is_first {
            return Vec::new();
        } else if self.marks.is_empty() {
            return vec!["No mark has changed since the last run.".into()];
        }
        let mut rows: Vec<(usize, String)> = Vec::new();
        for (_, group) in by_cause(self.marks.iter().map(|(who, event)| (&**who, event))) {
            let why = first_causes(&group[0].1.causes);
            if group.len() > MOST_NAMED {
                rows.push((group.len(), format!("  {}: {why}.", describe(&group))));
            } else {
                let row = |(who, event): &(&str, &Event)| {
                    (1, format!("  {}, {}: {why}.", text::shorten(who, 48), event.marks()))
                };
                rows.extend(group.iter().map(row));
            }
        }
        let rest: usize = rows.iter().skip(MOST_LINES).map(|(count, _)| count).sum();
        let is_brief = |(_, event): &(String, Event)| event.causes.len() <= MOST_CAUSES;
        let is_whole =
            rest == 0 && rows.len() == self.marks.len() && self.marks.iter().all(is_brief);
        let count = text::count(self.marks.len(), "mark");
        let mut lines = vec![format!("{count} changed since the last run:")];
        lines.extend(rows.into_iter().take(MOST_LINES).map(|(_, row)| text::printable(&row)));
        lines.extend((rest > 0).then(|| format!("  and {rest} more.")));
        lines.extend((!is_whole).then(|| "  `grader history` lists them all.".to_string()));
        lines
    }
}

impl MarkHistory {
    /// When an event was, on the course's clocks.
    pub fn when(&self, at: Option<Timestamp>) -> String {
        let show = |at| self.conditions.clone().unwrap_or_default().show(at);
        at.map_or("Earlier".to_string(), show)
    }

    /// Every run that changed something, oldest first. Nothing, if there is no history.
    pub fn class_lines(&self) -> Vec<String> {
        let mut runs: BTreeMap<Option<Timestamp>, Vec<(&str, &Event)>> = BTreeMap::new();
        for (index, record) in self.students.iter().enumerate() {
            for event in &record.events {
                let who = moves::whose(record, index, event, &self.moves);
                runs.entry(event.at).or_default().push((who, event));
            }
        }
        for one in self.moves.iter().filter(|one| one.is_news) {
            runs.entry(one.event.at).or_default().push((one.person.label(), &one.event));
        }
        let mut lines = Vec::new();
        for (index, (at, events)) in runs.into_iter().enumerate() {
            lines.push(self.when(at));
            for (why, group) in by_cause(events) {
                lines.push(format!("  {}: {why}.", text::count(group.len(), "submission")));
                // The first run would only list the whole class.
                let listed = group.iter().filter(|_| index > 0);
                lines.extend(listed.map(|(who, event)| format!("    {who}, {}", event.marks())));
            }
        }
        lines.iter().map(|line| text::printable(line)).collect()
    }

    /// The history of whoever goes by this id or name, if anyone does or did.
    pub fn student_lines(&self, key: &str) -> Result<Option<Vec<String>>> {
        let line = |event: &Event| {
            format!("  {}  {}: {}.", self.when(event.at), event.marks(), event.why())
        };
        let place = self.find(key)?;
        // A member of a group has had the marks of each row that they have been in.
        let people: Vec<Person> = self.moves.iter().map(|one| one.person.clone()).collect();
        let is_a_row = place.is_some_and(|place| {
            self.students[place].id == key && self.students[place].people.len() > 1
        });
        let named = Directory::of_people(&people).find_person(key);
        let named = named.iter().map(|&at| &people[at]).filter(|_| !is_a_row).find(|person| {
            place.is_none_or(|place| {
                self.students[place].people.iter().any(|own| is_same(own, person))
            })
        });
        let (who, events) = match (named, place) {
            (Some(person), _) => {
                (person.label(), moves::events_of(person, &self.moves, &self.students))
            }
            (None, Some(place)) => {
                (&*self.students[place].who, self.students[place].events.iter().collect())
            }
            (None, None) => return Ok(None),
        };
        Ok(Some([text::printable(who)].into_iter().chain(events.into_iter().map(line)).collect()))
    }
}

type Group<'a> = Vec<(&'a str, &'a Event)>;

/// The largest group comes first.
fn by_cause<'a>(
    events: impl IntoIterator<Item = (&'a str, &'a Event)>,
) -> Vec<(String, Group<'a>)> {
    let mut groups: BTreeMap<String, Group> = BTreeMap::new();
    for (who, event) in events {
        groups.entry(event.why()).or_default().push((who, event));
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, group)| Reverse(group.len()));
    groups
}

fn first_causes(causes: &[String]) -> String {
    let (shown, rest) = causes.split_at(causes.len().min(MOST_CAUSES));
    let more =
        (!rest.is_empty()).then(|| format!("; and {}", text::count(rest.len(), "more cause")));
    shown.join("; ") + &more.unwrap_or_default()
}

/// "40 marks (ash, elm, oak and 37 more), by +1 to +2".
fn describe(group: &Group) -> String {
    let names: Vec<_> = group[..MOST_NAMED].iter().map(|(who, _)| text::shorten(who, 24)).collect();
    let steps = group.iter().filter_map(|(_, event)| Some(event.to?.total? - event.from?.total?));
    let signed = |step: Decimal| format!("{:+}", step.normalize());
    let by = match steps.clone().min().zip(steps.max()) {
        Some((least, most)) if least != most => {
            format!(", by {} to {}", signed(least), signed(most))
        }
        Some((step, _)) if !step.is_zero() => format!(", by {}", signed(step)),
        _ => String::new(),
    };
    let (count, more) = (group.len(), group.len() - MOST_NAMED);
    format!("{count} marks ({} and {more} more){by}", names.join(", "))
}
