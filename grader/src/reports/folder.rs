//! Writes the output folder.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;

use anyhow::Result;

use super::results::Results;
use super::{grades, report, returns, student};
use crate::common::{digest, files, interrupt, parallel};
use crate::marking::Marked;

const FEEDBACK: &str = "feedback";

/// A submission that already has a page was marked by an older grader, and keeps that page.
/// `results.json` comes last, so that whoever sees it changed finds the others changed too.
pub fn write_all(results: &mut Results, folder: &Path) -> Result<()> {
    let lacking: Vec<bool> =
        results.submissions.iter().map(|marked| marked.feedback_page.is_empty()).collect();
    name_pages(&mut results.submissions);
    returns::write(results, folder)?;
    let lacking = results.submissions.iter().zip(lacking).filter(|(_, lacks)| *lacks);
    let lacking: Vec<&Marked> = lacking.map(|(marked, _)| marked).collect();
    let write_feedback = |marked: &&Marked| {
        interrupt::check()?;
        let page = folder.join(&marked.feedback_page);
        files::refresh(&page, student::page(&results.title, marked)?)?;
        files::refresh(&page.with_extension("txt"), student::plain(&results.title, marked))
    };
    parallel::map(&lacking, write_feedback).into_iter().collect::<Result<()>>()?;
    files::refresh(&folder.join("report.html"), report::page(results)?)?;
    files::replace(&folder.join("grades.csv"), grades::sheet(results)?)?;
    remove_outdated_pages(results, folder);
    files::replace(&folder.join("results.json"), serde_json::to_string_pretty(results)? + "\n")
}

/// Names that every file system allows, and keeps apart even if it ignores letter case.
fn name_pages(submissions: &mut [Marked]) {
    let plain = |id: &str| {
        let is_allowed = |mark: char| mark.is_alphanumeric() || " -_".contains(mark);
        id.chars()
            .take(50)
            .map(|mark| if is_allowed(mark) { mark } else { '_' })
            .collect::<String>()
    };
    let mut uses: HashMap<String, usize> = HashMap::new();
    submissions
        .iter()
        .for_each(|marked| *uses.entry(plain(&marked.id).to_lowercase()).or_default() += 1);
    for marked in submissions.iter_mut().filter(|marked| marked.feedback_page.is_empty()) {
        let mut name = plain(&marked.id);
        if uses[&name.to_lowercase()] > 1 || name.is_empty() {
            name = format!("{name}-{}", &digest::name(&[marked.id.as_bytes()])[..8]);
        }
        marked.feedback_page = format!("{FEEDBACK}/{name}.html");
    }
}

/// Pages that the last run wrote, for submissions that are gone, must not be sent out with the rest.
fn remove_outdated_pages(results: &Results, folder: &Path) {
    #[derive(serde::Deserialize)]
    struct Earlier {
        submissions: Vec<Page>,
    }
    #[derive(serde::Deserialize)]
    struct Page {
        feedback_page: String,
    }
    let earlier = fs::read(folder.join("results.json"))
        .ok()
        .and_then(|json| serde_json::from_slice::<Earlier>(&json).ok());
    let current: HashSet<String> =
        results.submissions.iter().map(|marked| marked.feedback_page.to_lowercase()).collect();
    for page in earlier
        .into_iter()
        .flat_map(|earlier| earlier.submissions)
        .filter(|page| !current.contains(&page.feedback_page.to_lowercase()))
    {
        let path = folder
            .join(FEEDBACK)
            .join(Path::new(&page.feedback_page).file_name().unwrap_or_default());
        let _ = (fs::remove_file(&path), fs::remove_file(path.with_extension("txt")));
    }
}
