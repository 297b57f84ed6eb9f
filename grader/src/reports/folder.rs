//! The pages and tables of an output folder, each with its name there.

use std::collections::HashMap;

use anyhow::Result;

use super::results::Results;
use super::{grades, report, student};
use crate::common::digest;
use crate::marking::Marked;

const FEEDBACK: &str = "feedback";

/// One student's feedback, as a page and as plain text.
pub fn pages(results: &Results, marked: &Marked) -> Result<[String; 2]> {
    Ok([student::page(&results.title, marked)?, student::plain(&results.title, marked)])
}

/// The names of those two, once [`name_pages`] has given them.
pub fn page_names(marked: &Marked) -> [String; 2] {
    let stem = marked.feedback_page.strip_suffix(".html").unwrap_or_default();
    [format!("{stem}.html"), format!("{stem}.txt")]
}

/// Those that are about the whole class.
pub fn class_files(results: &Results) -> Result<[(&'static str, Vec<u8>); 2]> {
    Ok([("report.html", report::page(results)?.into()), ("grades.csv", grades::sheet(results)?)])
}

/// Names that every file system allows, and keeps apart even if it ignores letter case.
pub fn name_pages(submissions: &mut [Marked]) {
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
    for marked in submissions {
        let mut name = plain(&marked.id);
        if uses[&name.to_lowercase()] > 1 || name.is_empty() {
            name = format!("{name}-{}", &digest::name(&[marked.id.as_bytes()])[..8]);
        }
        marked.feedback_page = format!("{FEEDBACK}/{name}.html");
    }
}
