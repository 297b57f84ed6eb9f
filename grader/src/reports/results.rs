//! A whole class's marks: the one value that every output file is made from.

use std::collections::HashMap;

use anyhow::Result;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::common::{digest, text};
use crate::course::Marks;
use crate::evidence::{self, Pair};
use crate::marking::{self, ClassOverrides, Extent, Marked, Seen};
use crate::overrides::Overrides;
use crate::platforms::intake::{Person, Platform, Student};
use crate::sandbox::Sandbox;

/// `results.json`. It holds no time of day, so the same input gives the same bytes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Results {
    pub format: u32,
    pub title: String,
    pub max: Decimal,
    pub platform: Platform,
    pub toolchain: String,
    pub sandbox: Sandbox,
    /// What the instructor should know about the class as a whole.
    pub notices: Vec<String>,
    /// On the roster, with nothing handed in.
    pub absent: Vec<Person>,
    pub submissions: Vec<Marked>,
    pub similar: Vec<Pair>,
    /// The titles of the tests.
    #[serde(skip)]
    pub tests: Vec<String>,
    /// How many submissions had to be run, and were not in the cache.
    #[serde(skip)]
    pub newly_run: usize,
}

impl Results {
    pub const FORMAT: u32 = 1;

    /// Applies the overrides to marks that have had none. A member of a group whom one names gets
    /// a row of their own. `seen` learns all that the next run must know of this one.
    pub fn apply(&mut self, overrides: &Overrides, scheme: &Marks, seen: &mut Seen) -> Result<()> {
        let absent = self.absent.clone();
        self.apply_to(Extent::Whole { absent: &absent }, overrides, scheme, seen)
    }

    /// Like [`Self::apply`], where these are only some of the class.
    pub fn apply_to_part(
        &mut self,
        overrides: &Overrides,
        scheme: &Marks,
        seen: &mut Seen,
    ) -> Result<()> {
        self.apply_to(Extent::Part, overrides, scheme, seen)
    }

    fn apply_to(
        &mut self,
        extent: Extent,
        overrides: &Overrides,
        scheme: &Marks,
        seen: &mut Seen,
    ) -> Result<()> {
        let students = self.students();
        let overrides = ClassOverrides::of(overrides, &students)?;
        self.notices.extend(overrides.apply(scheme, &mut self.submissions, extent, seen)?);
        Ok(())
    }

    /// Whose each submission is, for matching with what an instructor has typed or exported.
    pub fn students(&self) -> Vec<Student> {
        let student = |Marked { id, people, .. }: &Marked| Student {
            id: id.clone(),
            people: people.clone(),
            attempts: Vec::new(),
        };
        self.submissions.iter().map(student).collect()
    }

    /// Gives the name and the id that go with an id. An earlier term's work has only its id.
    pub fn who(&self) -> impl Fn(&str) -> String + Sync {
        let all = self.submissions.iter();
        let by_id: HashMap<&str, &Marked> = all.map(|marked| (&*marked.id, marked)).collect();
        move |id| by_id.get(id).map_or_else(|| text::printable(id), |marked| marked.who())
    }

    /// What closes the item about a likeness to the work of `other`, whose marks these are unless it
    /// is an earlier term's. The item opens again if that work changes, too.
    pub fn key_of_likeness(other: &str, marked: Option<&Marked>) -> String {
        let work = marked.and_then(|marked| marked.fingerprint.get(..6)).unwrap_or("earlier");
        format!("similar-{}-{work}", &digest::name(&[b"student", other.as_bytes()])[..6])
    }

    /// As [`evidence::groups`], for the pairs that a person has closed, or else for the others.
    pub fn similar_groups(&self, closed: bool) -> Vec<(Vec<String>, Vec<usize>)> {
        let mut rows: HashMap<&str, Vec<&Marked>> = HashMap::new();
        for marked in &self.submissions {
            rows.entry(marked.submission_id()).or_default().push(marked);
        }
        let has_closed = |own: &str, other: &str| {
            let key = Self::key_of_likeness(other, rows.get(other).map(|rows| rows[0]));
            rows.get(own).is_none_or(|rows| rows.iter().any(|row| row.has_closed(&key)))
        };
        let wanted = |&Pair { ref a, ref b, score, review, .. }: &Pair| {
            let review = review && closed == (has_closed(a, b) && has_closed(b, a));
            Pair { a: a.clone(), b: b.clone(), score, review, evidence: Vec::new(), sides: None }
        };
        let (pairs, who) = (Vec::from_iter(self.similar.iter().map(wanted)), self.who());
        let named = |(ids, places): (Vec<&str>, _)| (ids.into_iter().map(&who).collect(), places);
        evidence::groups(&pairs).into_iter().map(named).collect()
    }

    /// The names of what a person marks.
    pub fn criteria(&self) -> Vec<&str> {
        let all = self.submissions.iter().map(|marked| &marked.criteria);
        let criteria = all.max_by_key(|criteria| criteria.len()).into_iter().flatten();
        criteria.map(|criterion| criterion.name.as_str()).collect()
    }

    pub fn mean(&self) -> Decimal {
        let totals: Vec<Decimal> =
            self.submissions.iter().filter_map(|marked| marked.total).collect();
        marking::rounded(totals.iter().sum::<Decimal>() / Decimal::from(totals.len().max(1)), 2)
    }
}
