//! Classroom 50's `roster.csv`, which lists staff too, and the `teams.json` beside it.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::table::{Row, Table};
use crate::common::files;
use crate::platforms::intake::{Person, Student};

const STAFF: [&str; 4] = ["teacher", "instructor", "hta", "ta"];
const MOST_MEGABYTES: u64 = 32;

fn is_its_roster(table: &Table) -> bool {
    table.column_titled("github_id").is_some()
}

/// Staff may try the assignment, but are not missed if they do not.
pub fn is_staff(table: &Table, row: &Row) -> bool {
    let role = table.column_titled("role").map(|column| row.cell(column).to_lowercase());
    role.is_some_and(|role| STAFF.contains(&&*role)) && is_its_roster(table)
}

/// By each assignment's short name.
#[derive(Default, Deserialize)]
pub struct Teams {
    assignments: BTreeMap<String, Assignment>,
}

#[derive(Deserialize)]
struct Assignment {
    teams: Vec<Team>,
}

#[derive(Deserialize)]
struct Team {
    /// It ends in the team's number: `classroom50-group-HASH-3`.
    slug: String,
    members: Vec<String>,
}

impl Teams {
    pub fn beside(roster: &Table) -> Result<Self> {
        let path = roster.path.with_file_name("teams.json");
        if !is_its_roster(roster) || !path.exists() {
            return Ok(Self::default());
        }
        serde_json::from_str(&files::read_text(&path, MOST_MEGABYTES)?)
            .with_context(|| format!("{} is not Classroom 50's list of teams", path.display()))
    }

    /// A team's repository is `CLASSROOM-ASSIGNMENT-group-3`.
    pub fn add_members(&self, students: &mut [Student]) {
        for student in students.iter_mut().filter(|student| student.people.is_empty()) {
            let Some((start, number)) = student.id.rsplit_once("-group-") else { continue };
            // Of `lab` and `final-lab`, the longer is meant.
            let fits = self.assignments.iter().filter(|(it, _)| start.ends_with(&format!("-{it}")));
            let teams = fits.max_by_key(|(name, _)| name.len()).map(|(_, found)| &found.teams);
            let is_theirs = |team: &&Team| team.slug.rsplit('-').next() == Some(number);
            let members = teams.into_iter().flatten().filter(is_theirs).flat_map(|it| &it.members);
            let person = |name: &String| Person { username: name.clone(), ..Person::default() };
            student.people = members.map(person).collect();
        }
    }
}
