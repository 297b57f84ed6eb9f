//! A class as it was downloaded: who handed in, and through which platform.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::address::ReturnAddress;
use super::git::CommitLog;
use super::submission::Submission;

/// Everything that one folder or download holds.
pub struct Class {
    pub platform: Platform,
    /// Whether the path was one student's own folder, zip or file, and not a folder of them.
    pub is_single: bool,
    /// In order of id.
    pub students: Vec<Student>,
    /// By id, where each is within the path. It is empty for a single submission.
    pub places: HashMap<String, String>,
    /// By id, for each clone that only its commits can date. Its one attempt is its last commit.
    pub histories: HashMap<String, CommitLog>,
    /// Files that are in no submission.
    pub unclaimed: Vec<String>,
    /// Submissions that the platform lists, but that the download lacks.
    pub missing: Vec<String>,
}

/// Where a download came from.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Platform {
    /// A folder or a zip for each student, cloned repositories included.
    Folders,
    Gradescope,
    Canvas,
    Moodle,
    Brightspace,
    Blackboard,
}

/// One student or one group: whoever gets one mark.
#[derive(Debug, Clone)]
pub struct Student {
    /// What the submission is called in results, such as its folder's name.
    pub id: String,
    /// Empty until a platform or a roster says whose the work is.
    pub people: Vec<Person>,
    /// Oldest first. There is at least one.
    pub attempts: Vec<Submission>,
}

impl Student {
    /// A copy that is enough for matching with the rows of a table, and has no attempts.
    pub fn without_work(&self) -> Self {
        Self { id: self.id.clone(), people: self.people.clone(), attempts: Vec::new() }
    }

    /// Where their feedback goes, whichever attempt counts.
    pub fn return_address(&self) -> ReturnAddress {
        self.attempts.last().map(|attempt| attempt.return_address.clone()).unwrap_or_default()
    }

    /// How many people the work is by. Work that is nobody's so far counts as one person's.
    pub fn head_count(&self) -> usize {
        self.people.len().max(1)
    }
}

/// What is known of someone. An empty field is unknown.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub email: String,
    pub student_id: String,
    pub username: String,
    /// Canvas's own number for the user.
    pub platform_id: String,
    /// Moodle's number for the user in this one assignment.
    pub participant: String,
}

impl Person {
    /// These details, with what they lack taken from `other`.
    pub fn filled_from(&self, other: &Self) -> Self {
        let either =
            |own: &String, other: &String| if own.is_empty() { other } else { own }.clone();
        Self {
            name: either(&self.name, &other.name),
            email: either(&self.email, &other.email),
            student_id: either(&self.student_id, &other.student_id),
            username: either(&self.username, &other.username),
            platform_id: either(&self.platform_id, &other.platform_id),
            participant: either(&self.participant, &other.participant),
        }
    }

    /// Whether they are known only by what Canvas's anonymous marking calls them.
    pub fn is_anonymous(&self) -> bool {
        self.name == "anon"
    }

    /// Their name or, failing that, the most readable id that is known.
    pub fn label(&self) -> &str {
        let all = [
            &self.name,
            &self.email,
            &self.username,
            &self.student_id,
            &self.platform_id,
            &self.participant,
        ];
        all.into_iter().find(|text| !text.is_empty()).map_or("", String::as_str)
    }
}

impl Class {
    /// One in which every file is accounted for.
    pub fn of(platform: Platform, students: Vec<Student>) -> Self {
        Self {
            platform,
            is_single: false,
            students,
            places: HashMap::new(),
            histories: HashMap::new(),
            unclaimed: Vec::new(),
            missing: Vec::new(),
        }
    }
}
