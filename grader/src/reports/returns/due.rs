//! Who has yet to be sent their mark: everyone whose final mark is not the last that they were sent.
//!
//! It goes by people, and not by submissions, which are renamed, split and joined.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use jiff::Timestamp;

use super::delivery::{Delivery, Route};
use super::editions::{Addressee, Editions, Parcel, Way};
use super::mail_merge::readers;
use crate::marking::Marked;
use crate::platforms::records::{are_one_person, ids_with_kinds};
use crate::reports::conditions::Conditions;
use crate::reports::history::{State, news};
use crate::reports::results::Results;

/// What the import file has of the class.
pub struct Imported<'a> {
    pub heading: &'a str,
    /// How many rows each submission fills.
    pub rows: Vec<usize>,
}

/// What is still to be sent. Rows of the results are known by their ids.
#[derive(Default)]
pub struct Due {
    pub feedback: HashSet<String>,
    pub import: HashSet<String>,
    /// The old mark, and why it has changed.
    pub(super) news: HashMap<String, String>,
    /// The number of the edition that has all this, if there is anything.
    number: Option<usize>,
    /// Whether anything has been sent. Until then the whole class's files are those to send.
    pub is_a_regrade: bool,
    /// Whether there are older files that may have gone without our being told.
    has_older_files: bool,
}

impl Due {
    /// Works out what is due, and notes it as the latest of the `editions`.
    pub fn of(
        results: &Results,
        imported: Option<&Imported>,
        conditions: &Conditions,
        editions: &mut Editions,
        now: Timestamp,
    ) -> Self {
        let mut due = Self { is_a_regrade: editions.last_sent() > 0, ..Self::default() };
        let (sent, delivery) = (Sent::of(editions, results), Delivery::of(results));
        let (routes, mut parcels) = (delivery.routes(), Vec::new());
        let mut members: HashMap<&str, Vec<Addressee>> = HashMap::new();
        for marked in &results.submissions {
            members.entry(marked.submission_id()).or_default().extend(addressees(marked));
        }

        for (place, marked) in results.submissions.iter().enumerate() {
            let Some(&route) = routes.get(&*marked.id) else { continue };
            let (people, state) = (addressees(marked), State::of(marked));
            let import = imported.and_then(|imported| imported.way(place, people.len()));
            let is_due = |to: &Addressee, way: &Way| !sent.ways(to, &state).contains(way);
            let feedback_is_due = people.iter().any(|to| is_due(to, &way(route, to)));
            let import = import.filter(|way| people.iter().any(|to| is_due(to, way)));
            if !feedback_is_due && import.is_none() {
                continue;
            }
            due.feedback.extend(feedback_is_due.then(|| marked.id.clone()));
            due.import.extend(import.as_ref().map(|_| marked.id.clone()));

            // A platform shows a group's page also to members who have rows of their own. An old
            // mark is told only if it is the same news to all who will see it.
            let is_for_all = delivery.is_a_zip() && marked.member_of.is_none();
            let seen_by = if is_for_all { &members[marked.submission_id()] } else { &people };
            let told =
                HashSet::<_>::from_iter(seen_by.iter().map(|to| sent.news(to, &state, conditions)));
            if let [Some(news)] = &Vec::from_iter(told)[..] {
                due.news.insert(marked.id.clone(), news.clone());
            }
            parcels.extend(people.into_iter().map(|to| {
                let ways =
                    feedback_is_due.then(|| way(route, &to)).into_iter().chain(import.clone());
                Parcel { ways: ways.collect(), to, state: state.clone() }
            }));
        }

        due.number = (!parcels.is_empty()).then(|| editions.add(parcels, conditions, now));
        let older = editions.count() - usize::from(due.number.is_some());
        due.has_older_files = older > editions.last_sent();
        due
    }

    /// What the instructor is to do once the files have gone.
    pub fn advice(&self, out: &Path) -> Vec<String> {
        let command = format!("grader sent {}", out.display());
        let next = self.number.map(|number| {
            format!("When you have sent this, run `{command} {number}`, so that a regrade goes to only those whose marks change.")
        });
        let older = self.has_older_files.then(|| {
            format!("If you sent an earlier run's files, say so first: `{command}` lists them.")
        });
        next.into_iter().chain(older).collect()
    }
}

impl Imported<'_> {
    fn way(&self, index: usize, people: usize) -> Option<Way> {
        match self.rows[index] {
            0 => None,
            rows if rows < people => Some(Way::PartOfGradebook(self.heading.into(), rows)),
            _ => Some(Way::Gradebook(self.heading.into())),
        }
    }
}

fn addressees(marked: &Marked) -> Vec<Addressee> {
    readers(marked).into_iter().map(|person| Addressee { row: marked.id.clone(), person }).collect()
}

fn way(route: Route, to: &Addressee) -> Way {
    match route {
        Route::Zip(name) => Way::Zip(name.into()),
        Route::Mail => Way::Mail(to.person.email.to_lowercase()),
        Route::ByHand => Way::ByHand,
    }
}

/// All that has been sent, by whom it was for.
struct Sent<'a> {
    /// The oldest comes first.
    parcels: Vec<(&'a Parcel, &'a Conditions)>,
    by_key: HashMap<String, Vec<usize>>,
    present: HashSet<Addressee>,
}

impl<'a> Sent<'a> {
    fn of(editions: &'a Editions, results: &Results) -> Self {
        let (parcels, mut by_key) = (editions.sent(), HashMap::<_, Vec<usize>>::new());
        for (place, (parcel, _)) in parcels.iter().enumerate() {
            keys(&parcel.to).for_each(|key| by_key.entry(key).or_default().push(place));
        }
        Self { parcels, by_key, present: results.submissions.iter().flat_map(addressees).collect() }
    }

    /// What this person was sent, the latest first. In a doubt it is nothing, so they are sent it again.
    fn to(&self, to: &Addressee) -> impl Iterator<Item = (&'a Parcel, &'a Conditions)> {
        let places = keys(to).filter_map(|key| self.by_key.get(&key)).flatten().copied();
        let found = BTreeSet::from_iter(places).into_iter().rev().map(|index| self.parcels[index]);
        found.filter(move |(Parcel { to: was, .. }, _)| {
            let lacks_ids = [was, to].iter().any(|one| ids_with_kinds(&one.person).is_empty());
            let is_by_name = lacks_ids && was.row == to.row && was.person.name == to.person.name;
            was == to
                || (!self.present.contains(was)
                    && (is_by_name || are_one_person(&was.person, &to.person)))
        })
    }

    /// The ways by which this mark has gone to them since any other did.
    fn ways(&self, to: &Addressee, state: &State) -> BTreeSet<&'a Way> {
        let same = self.to(to).take_while(|(parcel, _)| parcel.state.mark == state.mark);
        same.flat_map(|(parcel, _)| &parcel.ways).collect()
    }

    /// Nothing, unless another mark is known to have reached them.
    fn news(&self, to: &Addressee, now: &State, conditions: &Conditions) -> Option<String> {
        let (Parcel { state: old, .. }, then) = self.to(to).next()?;
        let has_reached = |way: &&Way| match way {
            Way::Zip(_) | Way::Gradebook(_) => true,
            Way::Mail(address) => *address == to.person.email.to_lowercase(),
            Way::ByHand | Way::PartOfGradebook(..) => false,
        };
        self.ways(to, old).into_iter().find(has_reached)?;
        news(old, now, &conditions.changes_from(then))
    }
}

fn keys(to: &Addressee) -> impl Iterator<Item = String> + use<> {
    ids_with_kinds(&to.person).into_iter().chain([format!("row {}", to.row)])
}
