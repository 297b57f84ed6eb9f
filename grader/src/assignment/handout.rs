//! The crate that students get.

use std::collections::BTreeMap;

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::folder::{Files, SHEET, is_within};
use super::loaded::Assignment;
use super::plan::Plan;
use super::{manifest, settings, sheet};
use crate::common::sources::Sources;
use crate::common::{hand_in, text};
use crate::course::Course;
use crate::source::{self, Outline};

/// What the model says of itself, by name, for templates.
pub type Facts = BTreeMap<String, String>;

const README: &str = "README.md";

impl Assignment {
    /// Fills in `facts` wherever they may be used: in `[replace]`, hints, titles and known mistakes.
    pub fn learn(&mut self, facts: &Facts) -> Result<()> {
        let mut replacements = self.replacements(facts)?;
        for hint in self.settings.hints.values().filter(|hint| hint.get_ref().contains('{')) {
            let filled = self.fill_setting(hint, facts)?;
            let lines = hint.get_ref().lines().zip(filled.lines());
            replacements.splice(0..0, lines.map(|(old, new)| (old.to_string(), new.to_string())));
        }
        self.interface.starter =
            self.interface.starter.map_rust(|_, text| replaced(text, &replacements));
        self.interface.paths = self.known_paths(self.given_paths());

        let (environment, values) = (sheet::environment(), context! { facts => Serde(facts) });
        let fill = |file: &str, text: &mut String| -> Result<()> {
            if text.contains("{{") || text.contains("{%") {
                *text =
                    sheet::fill(&environment, &format!("{}/{file}", self.shown), text, &values)?;
            }
            Ok(())
        };
        let entries = self.settings.tests.iter_mut().chain(&mut self.settings.public);
        let mut titles =
            entries.flat_map(|entry| &mut entry.get_mut().title).chain(&mut self.settings.title);
        titles.try_for_each(|title| fill(settings::FILE_NAME, title))?;
        for mistake in &mut self.mistakes {
            let file = format!("mistakes/{}.rs", mistake.form);
            [&mut mistake.name, &mut mistake.hint]
                .into_iter()
                .try_for_each(|text| fill(&file, text))?;
        }
        Ok(())
    }

    /// The paths of the handout's files, other than those that students write.
    pub fn given_paths(&self) -> Vec<String> {
        let is_given = |path: &&str| {
            let is_loose_code = path.ends_with(".rs")
                && !path.contains('/')
                && !self.package.named_paths().iter().any(|named| named == path);
            !self.files.is_the_graders(path)
                && !self.is_hidden(path)
                && !is_loose_code
                && self.model.get(path).is_none()
                && !self.unit_test_files.iter().any(|own| own == path)
        };
        let own = self.files.iter().map(|(path, _)| path).filter(is_given).map(String::from);
        let filled = self.files.texts_in("handout");
        let mut paths: Vec<String> =
            own.chain(filled.iter().map(|(path, _)| path.to_string())).collect();
        paths.extend([README, "Cargo.lock"].map(String::from));
        paths.sort();
        paths.dedup();
        paths
    }

    /// The longest first, so that a text is not spoilt by the replacing of a part of it.
    fn replacements(&self, facts: &Facts) -> Result<Vec<(String, String)>> {
        let mut pairs = self.renamed.clone();
        for (old, new) in self.settings.replace.iter().filter(|(old, _)| !old.is_empty()) {
            pairs.push((old.clone(), self.fill_setting(new, facts)?));
        }
        pairs.sort_by_key(|(old, _)| std::cmp::Reverse(old.len()));
        Ok(pairs)
    }

    fn fill_setting(&self, template: &toml::Spanned<String>, facts: &Facts) -> Result<String> {
        let values = context! { facts => Serde(facts) };
        let filled = sheet::environment().render_str(template.get_ref(), values);
        filled.map_err(|error| {
            self.settings.refuse(
                template,
                format!("{} in {template:?}", error.kind(), template = template.get_ref()),
            )
        })
    }
}

/// Replaces in one pass, so that what is put in is never replaced in turn.
fn replaced(mut text: &str, pairs: &[(String, String)]) -> String {
    let mut result = String::new();
    while let Some(next) = text.chars().next() {
        let (length, new) =
            match pairs.iter().find(|(old, _)| !old.is_empty() && text.starts_with(old)) {
                Some((old, new)) => (old.len(), new.as_str()),
                None => (next.len_utf8(), &text[..next.len_utf8()]),
            };
        result += new;
        text = &text[length..];
    }
    result
}

/// Every file of the handout.
pub fn handout(
    assignment: &Assignment,
    plan: &Plan,
    course: &Course,
    facts: &Facts,
) -> Result<Files> {
    let (values, replacements) =
        (values(assignment, plan, course, facts)?, assignment.replacements(facts)?);
    let mut files = BTreeMap::new();
    for path in paths(assignment) {
        let contents = match assignment.files.0.get(&path) {
            None => continue,
            Some(_) if path == "Cargo.toml" => manifest::for_students(assignment).into_bytes(),
            Some(_) if path.ends_with(".rs") => {
                let text = assignment.files.text(&path).unwrap_or_default();
                let is_in_src = assignment.given_code.get(&path).is_some();
                let text = if is_in_src { less_unit_tests(&text) } else { text };
                replaced(&less_hidden_modules(assignment, &path, &text), &replacements).into_bytes()
            }
            Some(bytes) => bytes.clone(),
        };
        files.insert(path, contents);
    }
    let filled = filled_in(assignment, plan, course, facts)?;
    let texts = assignment.interface.starter.iter().chain(filled.iter());
    files.extend(texts.map(|(path, text)| (path.to_string(), text.into())));
    files.insert(README.to_string(), readme(assignment, &values)?.into_bytes());

    // Git on Windows would change the line ends of data, which the tests may depend on.
    let is_exact =
        |(path, bytes): &(&String, &Vec<u8>)| !path.ends_with(".rs") && bytes.contains(&b'\r');
    let exact: String = files
        .iter()
        .filter(is_exact)
        .map(|(path, _)| format!("{} -text\n", path.replace(' ', "?")))
        .collect();
    if !exact.is_empty() {
        files.entry(".gitattributes".to_string()).or_insert(exact.into_bytes());
    }
    files.extend(
        assignment.package.lock.clone().map(|lock| ("Cargo.lock".to_string(), lock.into_bytes())),
    );
    let ignored = files.get(".gitignore").map_or("/target".into(), |own| text::decode_lines(own));
    let ignored = format!("{}\n/{}\n", ignored.trim_end(), hand_in::ZIP);
    files.insert(".gitignore".to_string(), ignored.into_bytes());
    Ok(Files(files))
}

/// The files of `handout/`, with their blanks filled in.
pub fn filled_in(
    assignment: &Assignment,
    plan: &Plan,
    course: &Course,
    facts: &Facts,
) -> Result<Sources> {
    let (environment, values) = (sheet::environment(), values(assignment, plan, course, facts)?);
    let fill = |(path, template): (&str, &str)| {
        let name = format!("{}/handout/{path}", assignment.shown);
        Ok((path.to_string(), sheet::fill(&environment, &name, template, &values)?))
    };
    assignment.files.texts_in("handout").iter().map(fill).collect()
}

fn paths(assignment: &Assignment) -> Vec<String> {
    let mut paths = assignment.given_paths();
    paths.retain(|path| assignment.renamed.iter().all(|(old, new)| old != path || new == path));
    paths
}

fn values(assignment: &Assignment, plan: &Plan, course: &Course, facts: &Facts) -> Result<Value> {
    sheet::values(assignment, plan, course, facts, paths(assignment))
}

fn readme(assignment: &Assignment, values: &Value) -> Result<String> {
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
        (None, Some(own)) if !assignment.is_hidden(README) => {
            Ok(format!("{}\n\n{}", own.trim_end(), fill(README, "{{ marking }}\n")?))
        }
        _ => fill(
            README,
            "# {{ title }}\n\nReplace each `todo!` in `src/`, and try your code with `cargo test`.\n\n{{ marking }}\n",
        ),
    }
}

fn less_unit_tests(text: &str) -> String {
    let stripped = source::without_tests(text);
    if stripped == text { stripped } else { stripped.trim_end().to_string() + "\n" }
}

/// A file of tests without its `mod` lines for files that are hidden.
fn less_hidden_modules(assignment: &Assignment, path: &str, text: &str) -> String {
    let beside = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    let is_hidden = |name: &str| {
        let is_its_file = |own: &str| {
            [beside, path.trim_end_matches(".rs")].iter().any(|folder| {
                own == format!("{folder}/{name}.rs") || own == format!("{folder}/{name}/mod.rs")
            })
        };
        assignment.test_code.iter().any(|(own, _)| is_its_file(own) && assignment.is_hidden(own))
    };
    let outline = Outline::of(text);
    let hidden = outline.items.iter().filter(|item| {
        item.kind == source::ItemKind::Module && item.body.is_none() && is_hidden(&item.name)
    });
    let edits =
        hidden.filter(|_| is_within(path, "tests")).map(|item| (item.whole.clone(), String::new()));
    source::edit_in_place(text, edits.collect())
}
