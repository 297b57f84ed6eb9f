//! The feedback that is due after a regrade, in the same forms as the whole class's.

use std::path::Path;

use anyhow::Result;

use super::delivery::Delivery;
use super::due::Due;
use crate::common::text;
use crate::marking::Marked;
use crate::reports::results::Results;

/// Where these files go, within the output folder.
pub const CHANGED: &str = "changed/";

/// The list of those who wait is cut short at about three lines.
const LONGEST_LIST: usize = 240;

pub struct Changed<'a> {
    /// The whole class, so that a name that two could claim is still seen. Each has their news.
    pub results: Results,
    pub due: &'a Due,
}

impl<'a> Changed<'a> {
    /// The pages must have their names by now.
    pub fn of(results: &Results, due: &'a Due) -> Self {
        let mut results = results.clone();
        for marked in &mut results.submissions {
            marked.news = due.news.get(&marked.id).cloned();
            marked.feedback_page.insert_str(0, CHANGED);
        }
        Self { results, due }
    }

    /// Those who get a page.
    pub fn submissions(&self) -> Vec<&Marked> {
        self.results.submissions.iter().filter(|one| self.due.feedback.contains(&one.id)).collect()
    }

    /// The zip or the table, with its name. There is none if nobody can go in it.
    pub fn file(&self) -> Result<Option<(String, Vec<u8>)>> {
        self.delivery().file(&self.results.title)
    }

    /// Lines for the instructor.
    pub fn describe(&self, out: &Path) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.due.feedback.is_empty() {
            lines = self.delivery().describe(self.results.submissions.len(), out);
        } else if self.due.import.is_empty() {
            lines.push(
                "There is nothing to send: no final mark differs from the one that was sent."
                    .into(),
            );
        }
        let waiting = self.results.submissions.iter().filter(|one| one.final_total().is_none());
        let waiting: Vec<&str> = waiting.map(|marked| &*marked.id).collect();
        if !waiting.is_empty() {
            let ids = text::shorten(&text::printable(&text::list(&waiting)), LONGEST_LIST);
            lines.push(format!("Left out until their marks are final: {ids}."));
        }
        lines
    }

    fn delivery(&self) -> Delivery<'_> {
        Delivery::of(&self.results).only(&self.due.feedback, CHANGED)
    }
}
