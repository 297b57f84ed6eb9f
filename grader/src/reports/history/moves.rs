//! People who change rows: from one group to another, or to a row of their own and back.

use std::collections::{HashMap, HashSet};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::causes::Comparison;
use super::record::{Event, Record};
use super::state::State;
use crate::marking::Marked;
use crate::overrides::Overrides;
use crate::platforms::intake::Person;
use crate::platforms::records::ids_with_kinds;

/// One person's step from one record to another. `None` is no record at all.
#[derive(Serialize, Deserialize)]
pub struct Move {
    pub person: Person,
    rows: [Option<usize>; 2],
    pub event: Event,
    /// False if they have the same work and the same mark as before.
    pub is_news: bool,
}

/// The records whose people are about to change, as they were, by their places.
pub struct Before(HashMap<usize, Row>);

struct Row {
    submission: String,
    people: Vec<Person>,
    state: State,
}

/// By any id, or by name if they have none.
pub fn is_same(one: &Person, other: &Person) -> bool {
    keys(one).iter().any(|key| keys(other).contains(key))
}

fn keys(person: &Person) -> Vec<String> {
    let mut keys = ids_with_kinds(person);
    keys.extend((keys.is_empty() && !person.name.is_empty()).then(|| person.name.clone()));
    keys
}

/// Whether a row still has this person. A roster may have corrected their ids or their name, and
/// a named download may follow an anonymous one.
fn has(people: &[Person], person: &Person) -> bool {
    people.iter().any(|own| {
        own.is_anonymous() != person.is_anonymous()
            || own == person
            || is_same(own, person)
            || (!own.name.is_empty() && own.name == person.name)
    })
}

impl Before {
    /// `places` are those of the submissions' records.
    pub fn of(records: &[Record], submissions: &[Marked], places: &[Option<usize>]) -> Self {
        let unchanged = submissions.iter().zip(places).filter_map(|(marked, &place)| {
            place.filter(|&place| records[place].people == marked.people)
        });
        let unchanged: HashSet<usize> = unchanged.collect();
        let changing = records
            .iter()
            .enumerate()
            .filter(|(place, record)| !record.has_left && !unchanged.contains(place));
        let row = |record: &Record| Row {
            submission: record.member_of.as_ref().unwrap_or(&record.id).clone(),
            people: record.people.clone(),
            state: record.last.clone(),
        };
        Self(changing.map(|(place, record)| (place, row(record))).collect())
    }

    /// `rows` are this run's, each with the place of its record, which is up to date.
    pub fn moves<'a>(
        &self,
        records: &mut [Record],
        rows: impl Iterator<Item = (&'a Marked, usize)>,
        overrides: &Overrides,
        now: Timestamp,
    ) -> Vec<Move> {
        let mut departed: Vec<(usize, &Person)> = Vec::new();
        for (&index, row) in &self.0 {
            let has_left =
                |person: &&Person| records[index].has_left || !has(&records[index].people, person);
            departed.extend(row.people.iter().filter(has_left).map(|person| (index, person)));
        }
        departed.sort_by_key(|&(index, _)| index);
        let by_key: HashMap<String, usize> = (0..departed.len())
            .flat_map(|at| keys(departed[at].1).into_iter().map(move |key| (key, at)))
            .collect();

        let (mut moves, mut arrived) = (Vec::new(), HashSet::new());
        for (marked, index) in rows {
            let was = self.0.get(&index);
            let is_new_row = records[index]
                .events
                .last()
                .is_some_and(|last| last.at == Some(now) && last.from.is_none());
            let is_newcomer =
                |person: &&Person| is_new_row || was.is_some_and(|row| !has(&row.people, person));
            for person in marked.people.iter().filter(is_newcomer) {
                let found = keys(person).iter().find_map(|key| by_key.get(key)).copied();
                // Otherwise the row is new, or a roster has only just said whose it is.
                if found.is_some() || was.is_some_and(|row| !row.people.is_empty()) {
                    arrived.extend(found);
                    let from = found.map(|at| departed[at].0);
                    let (event, is_news) =
                        arrival(from.map(|from| &self.0[&from]), marked, overrides, now);
                    // A member's own row begins where their share of the group's ended.
                    if let Some(first) = records[index]
                        .events
                        .last_mut()
                        .filter(|_| is_new_row && marked.member_of.is_some())
                    {
                        (first.causes, first.to) = (event.causes.clone(), event.to);
                    }
                    moves.push(Move {
                        person: person.clone(),
                        rows: [from, Some(index)],
                        event,
                        is_news,
                    });
                }
            }
        }
        for (at, &(index, person)) in departed.iter().enumerate() {
            if !arrived.contains(&at)
                && !records[index].has_left
                && !records[index].people.is_empty()
            {
                let Row { submission, state, .. } = &self.0[&index];
                let causes = vec![format!("no longer in {submission}")];
                let event = Event { at: Some(now), from: Some(state.mark), to: None, causes };
                moves.push(Move {
                    person: person.clone(),
                    rows: [Some(index), None],
                    event,
                    is_news: true,
                });
            }
        }
        moves
    }
}

/// Also says whether it is news.
fn arrival(
    from: Option<&Row>,
    marked: &Marked,
    overrides: &Overrides,
    now: Timestamp,
) -> (Event, bool) {
    let (new, here) = (&State::of(marked), marked.submission_id());
    let (causes, is_news) = match from {
        None => (vec![format!("now in {here}")], true),
        Some(row) if row.submission != here => {
            (vec![format!("moved from {} to {here}", row.submission)], true)
        }
        Some(Row { state: old, .. }) => {
            let decisions = &marked.decisions;
            let mut causes =
                Comparison { old, new, decisions, overrides, conditions: &[] }.causes();
            causes
                .extend(causes.is_empty().then(|| "the same mark as the rest of the group".into()));
            (causes, old.mark != new.mark)
        }
    };
    (
        Event { at: Some(now), from: from.map(|row| row.state.mark), to: Some(new.mark), causes },
        is_news,
    )
}

/// What to call the record at `index` beside one of its events. Its names would not do if any of
/// those people came only then, or later.
pub fn whose<'a>(record: &'a Record, index: usize, event: &Event, moves: &[Move]) -> &'a str {
    let is_later = |at| at > event.at || (at == event.at && event.from.is_some());
    let has_newcomers =
        moves.iter().any(|one| one.rows[1] == Some(index) && is_later(one.event.at));
    if has_newcomers { &record.id } else { &record.who }
}

/// What happened to each row while `person` was in it, and their moves, oldest first.
pub fn events_of<'a>(person: &Person, moves: &'a [Move], records: &'a [Record]) -> Vec<&'a Event> {
    let of_row = |place: Option<usize>| {
        place.and_then(|place| records.get(place)).into_iter().flat_map(|record| &record.events)
    };
    let (mut events, mut row, mut since) = (Vec::new(), None, None);
    for Move { rows: [from, to], event, .. } in
        moves.iter().filter(|one| is_same(&one.person, person))
    {
        events.extend(
            of_row(*from)
                .filter(|own| since.is_none_or(|since| own.at > since) && own.at < event.at),
        );
        events.push(event);
        (row, since) = (*to, Some(event.at));
    }
    events.extend(of_row(row).filter(|own| Some(own.at) > since));
    events
}
