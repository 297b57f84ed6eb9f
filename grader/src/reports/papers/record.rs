//! The last part of an appeal file: what was marked, under what, and with what result. It is read
//! back from the page as the student sees it, so nothing can be changed there unnoticed.

use sha2::{Digest, Sha256};

use crate::common::sources::{bytes_of, short_name};
use crate::common::text;
use crate::marking::Marked;
use crate::reports::conditions::Conditions;
use crate::reports::html::{escape, unescape};

const START: &str = "<table id=\"record\"><tbody>\n";
const END: &str = "</tbody></table>";
/// What comes before a row's label, between it and the value, and after the value.
const ROW: [&str; 3] = ["<tr><th scope=\"row\">", "</th><td>", "</td></tr>"];

const SUBMISSION: &str = "Submission";
const KEY: &str = "Key of the checks";
const TESTS: &str = "Tests passed";
const SUM: &str = "Arithmetic";

/// Values, each with its label.
#[derive(Debug, PartialEq)]
pub struct Record(Vec<(String, String)>);

impl Record {
    pub fn of(marked: &Marked, conditions: &Conditions) -> Self {
        let mut rows = Vec::new();
        let mut add = |label: &str, value: &str| {
            rows.push((text::printable(label), text::printable(value)));
        };
        add(SUBMISSION, &marked.id);
        add("Fingerprint of the work", &marked.fingerprint);
        for (path, code) in marked.sources.iter() {
            let hash = hex::encode(Sha256::digest(bytes_of(code)));
            add(&format!("SHA-256 of {}", short_name(path)), &hash);
        }
        marked.commit.iter().for_each(|hash| add("Commit", hash));
        add("Handed in", marked.times.handed_in.as_deref().unwrap_or("not recorded"));
        add("Due", marked.times.due.as_deref().unwrap_or("no date"));
        conditions.settings.iter().for_each(|(label, value)| add(label, value));
        add("Check of the assignment", &conditions.assignment);
        add("Check of limits and rules", &conditions.rules);
        add("Check of the secret", &conditions.secret);
        add(KEY, &conditions.key);
        add("Grader", &conditions.grader);
        add("Fingerprint of its engine", &conditions.engine);
        add("Toolchain", &conditions.toolchain);
        let passed = marked.tests.iter().filter(|test| test.passed);
        let passed: Vec<String> = passed.map(|test| test.number.to_string()).collect();
        add(TESTS, &if passed.is_empty() { "none".into() } else { passed.join(", ") });
        add(SUM, &marked.sum());
        Self(rows)
    }

    pub fn html(&self) -> String {
        let mut html = String::from(START);
        for (label, value) in &self.0 {
            html += ROW[0];
            escape(label, &mut html);
            html += ROW[1];
            escape(value, &mut html);
            html.extend([ROW[2], "\n"]);
        }
        html + END
    }

    /// The record in an appeal file. No student's text can pass for it, since that is escaped.
    pub fn in_page(page: &str) -> Option<Self> {
        let row = |line: &str| {
            let cells = line.strip_prefix(ROW[0])?.strip_suffix(ROW[2])?;
            cells.split_once(ROW[1]).map(|(label, value)| (unescape(label), unescape(value)))
        };
        let (rows, _) = page.split_once(START)?.1.split_once(END)?;
        rows.lines().map(row).collect::<Option<_>>().map(Self)
    }

    pub fn submission(&self) -> Option<&str> {
        self.get(SUBMISSION)
    }

    pub fn key(&self) -> Option<&str> {
        self.get(KEY)
    }

    pub fn has_the_result_of(&self, other: &Self) -> bool {
        [TESTS, SUM].iter().all(|label| self.get(label) == other.get(label))
    }

    /// A line for the terminal about each label, and the number of those that differ in `now`.
    pub fn compare(&self, now: &Self) -> (Vec<String>, usize) {
        let stated = self.0.iter().map(|(label, value)| (label, Some(&**value)));
        let added = now.0.iter().filter(|(label, _)| self.get(label).is_none());
        let (mut lines, mut differences) = (Vec::new(), 0);
        for (label, stated) in stated.chain(added.map(|(label, _)| (label, None))) {
            let [stated, found] = [stated, now.get(label)].map(|value| value.unwrap_or("nothing"));
            if stated == found {
                lines.push(format!("same     {label}: {stated}"));
            } else {
                differences += 1;
                lines.push(format!("DIFFERS  {label}"));
                lines.push(format!("           in the file: {stated}"));
                lines.push(format!("           now:         {found}"));
            }
        }
        (lines.iter().map(|line| text::printable(line)).collect(), differences)
    }

    fn get(&self, label: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == label).map(|(_, value)| &**value)
    }
}
