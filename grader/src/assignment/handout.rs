//! The crate that students get, made from the table of owners.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use minijinja::Value;

use super::case::TestCase;
use super::facts::{Facts, README, replaced};
use super::folder::{Files, SHEET};
use super::leaks::{FileRole, Leaks};
use super::loaded::Assignment;
use super::owners::{Owner, Owners};
use super::plan::Plan;
use super::tree::Tree;
use super::{sheet, starter};
use crate::common::sources::{Sources, bytes_of};
use crate::common::{hand_in, text};
use crate::course::Course;
use crate::source;

pub struct Handout {
    pub files: Files,
    /// The files that would have gone out but for what is in them, each with what that is.
    pub withheld: Vec<(String, String)>,
    /// The files that have lost their bodies.
    pub emptied: BTreeSet<String>,
}

/// The error when a file that students cannot do without gives something away.
#[derive(Debug)]
pub struct Leak(String);

impl std::fmt::Display for Leak {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// All that a handout is made from.
#[derive(Clone, Copy)]
pub struct Materials<'a> {
    pub assignment: &'a Assignment,
    pub owners: &'a Owners,
    pub plan: &'a Plan,
    pub cases: &'a [TestCase],
    pub course: &'a Course,
    pub facts: &'a Facts,
}

impl Materials<'_> {
    /// The error may be a [`Leak`].
    pub fn handout(self) -> Result<Handout> {
        let Self { assignment, owners, .. } = self;
        let leaks = Leaks::of(assignment, owners, &self.course.secret);
        let mut handout = Handout {
            files: self.as_owned()?,
            withheld: Vec::new(),
            emptied: owners.code.emptied.clone(),
        };
        self.withhold(&leaks, &mut handout)?;

        let has_its_own = handout.files.0.contains_key(README);
        let is_there =
            |path: &String| !handout.withheld.iter().any(|(own, _)| own == path) || path == README;
        let paths = assignment.given_paths(owners).into_iter().filter(is_there).collect();
        let readme = readme(assignment, &self.values(paths)?, has_its_own)?;
        if let Some(leak) = leaks.find(readme.as_bytes(), FileRole::Other) {
            bail!(Leak(format!("{}: the sheet {leak}. No handout is made.", assignment.shown)));
        }
        handout.files.0.insert(README.to_string(), readme.into_bytes());
        handout.files = assignment.standing_alone(handout.files, &assignment.settings.features)?;
        add_settings_for_git(&mut handout.files);
        super::workflow::add(&mut handout.files);
        Ok(handout)
    }

    /// The files of `handout/`, with their blanks filled in.
    pub fn filled_in(self) -> Result<Sources> {
        let (environment, values) =
            (sheet::environment(), self.values(self.assignment.given_paths(self.owners))?);
        let fill = |(path, template): (&str, &str)| {
            let name = format!("{}/handout/{path}", self.assignment.shown);
            Ok((path.to_string(), sheet::fill(&environment, &name, template, &values)?))
        };
        self.assignment.files.texts_in("handout").iter().map(fill).collect()
    }

    fn values(self, paths: Vec<String>) -> Result<Value> {
        sheet::values(self.assignment, self.plan, self.cases, self.course, self.facts, paths)
    }

    /// The student's files and the given ones, by their paths in the crate.
    fn as_owned(self) -> Result<Files> {
        let Self { assignment, owners, facts, .. } = self;
        let (mut files, replacements) =
            (assignment.with_its_tree(), assignment.replacements(facts)?);
        let is_renamed =
            |path: &String| assignment.renamed.iter().any(|(old, new)| old == path && new != path);
        files.0.retain(|path, _| owners.owner(path) == Owner::Given && !is_renamed(path));
        if assignment.files.0.contains_key(SHEET) {
            files.0.remove(README);
        }
        let code = owners.code.texts.iter().filter(|(path, _)| owners.owner(path) == Owner::Given);
        files.0.extend(
            code.map(|(path, text)| (path.to_string(), replaced(text, &replacements).into())),
        );
        let (starter, filled) = (assignment.starter_with_tests(owners, facts)?, self.filled_in()?);
        files.0.extend(
            starter
                .iter()
                .chain(filled.iter())
                .map(|(path, text)| (path.into(), bytes_of(text).into())),
        );
        allow_unused_code(assignment, &mut files);
        assignment.add_io_tests(self.cases, &mut files);
        Ok(files)
    }

    /// Takes out each file that gives something away, or else its bodies.
    fn withhold(self, leaks: &Leaks, handout: &mut Handout) -> Result<()> {
        let Self { assignment, owners, .. } = self;
        let code = &owners.code;
        let included: BTreeSet<String> =
            code.texts.iter().flat_map(|(path, text)| source::included_files(path, text)).collect();
        for (path, bytes) in handout.files.0.clone() {
            let is_compiled = code.texts.get(&path).is_some();
            let role = match () {
                _ if is_compiled => FileRole::Code,
                _ if owners.data.contains(&path) || owners.owner(&path) == Owner::Student => {
                    FileRole::Data
                }
                _ => FileRole::Other,
            };
            let stands_alone =
                assignment.package.locals.iter().any(|local| local.other_roots.contains(&path));
            let Some(leak) = leaks.find(&bytes, role) else { continue };
            let is_built_from =
                is_compiled || included.contains(&path) || path.ends_with("Cargo.toml");
            let emptied = code.idle.contains(&path).then(|| code.wholly_emptied(&path));
            if stands_alone
                || path == README
                || !(is_built_from || owners.owner(&path) == Owner::Student)
            {
                handout.files.0.remove(&path);
                handout.withheld.push((path, leak));
            } else if let Some(text) = emptied.filter(|text| {
                owners.owner(&path) == Owner::Given && leaks.find(text.as_bytes(), role).is_none()
            }) {
                handout.files.0.insert(path.clone(), text.into());
                handout.emptied.insert(path);
            } else {
                let (shown, why) =
                    (&assignment.shown, "Students need that file, so no handout is made");
                bail!(Leak(format!("{shown}: {path} {leak}. {why}.")));
            }
        }
        Ok(())
    }
}

/// Given code is unused until the student's calls it, which must not stop the handout building.
fn allow_unused_code(assignment: &Assignment, files: &mut Files) {
    let mut settings = assignment.tree.files.iter().filter(|(path, _)| Tree::is_a_setting(path));
    let is_denied_everywhere =
        settings.any(|(_, bytes)| starter::denies_unused_code(&text::decode_lines(bytes)));
    let roots: Vec<&String> = assignment.package.parts().flat_map(|part| &part.roots).collect();
    for (path, _) in assignment.given_code.rust() {
        let Some(text) = files.text(path) else { continue };
        let is_denied_here = text.contains("#![deny") && starter::denies_unused_code(&text);
        if is_denied_here || (is_denied_everywhere && roots.iter().any(|root| *root == path)) {
            files.0.insert(path.to_string(), starter::with_allowance(&text, false).into());
        }
    }
}

fn add_settings_for_git(files: &mut Files) {
    // Git on Windows would change the line ends of data, which the tests may depend on.
    let exact =
        files.iter().filter(|(path, bytes)| !path.ends_with(".rs") && bytes.contains(&b'\r'));
    let exact: String =
        exact.map(|(path, _)| format!("{} -text\n", path.replace(' ', "?"))).collect();
    if !exact.is_empty() {
        files.0.entry(".gitattributes".to_string()).or_insert(exact.into_bytes());
    }
    let ignored = files.0.get(".gitignore").map_or("/target".into(), |own| text::decode_lines(own));
    let ignored = format!("{}\n/{}\n", ignored.trim_end(), hand_in::ZIP);
    files.0.insert(".gitignore".to_string(), ignored.into_bytes());
}

/// The crate's own README is the sheet if there is no other, and it `may_be_used`.
fn readme(assignment: &Assignment, values: &Value, may_be_used: bool) -> Result<String> {
    let fill =
        |name: &str, template: &str| sheet::fill(&sheet::environment(), name, template, values);
    match (assignment.files.text(SHEET), assignment.files.text(README)) {
        (Some(template), _) => {
            let mut sheet = fill(&format!("{}/{SHEET}", assignment.shown), &template)?;
            // Students must be told of the checker, and of every limit that can cost them a mark.
            if !sheet.contains(&format!("cargo {}", hand_in::COMMAND)) {
                let checking = fill(README, "{{ about_checking }}\n")?;
                sheet = format!("{}\n\n{checking}", sheet.trim_end());
            }
            let limits = fill(README, "{{ about_limits }}\n")?;
            let has_them = sheet.contains(limits.trim());
            Ok(if has_them { sheet } else { format!("{}\n\n{limits}", sheet.trim_end()) })
        }
        (None, Some(own)) if may_be_used => {
            Ok(format!("{}\n\n{}", own.trim_end(), fill(README, "{{ marking }}\n")?))
        }
        _ => fill(
            README,
            "# {{ title }}\n\nReplace each `todo!` in `src/`, and try your code with `cargo test`.\n\n{{ marking }}\n",
        ),
    }
}
