//! What the model says of itself, and the texts that follow from that.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use minijinja::context;
use minijinja::value::Serde;

use super::loaded::Assignment;
use super::owners::{Owner, Owners};
use super::{settings, sheet};
use crate::common::sources::Sources;
use crate::source;

/// What the model says of itself, by name, for templates.
pub type Facts = BTreeMap<String, String>;

pub const README: &str = "README.md";

impl Assignment {
    /// Fills in `facts` wherever they may be used: in `[replace]`, hints, titles and known mistakes.
    pub fn learn(&mut self, owners: &Owners, facts: &Facts) -> Result<()> {
        self.of_hidden_tests = owners.of_hidden_tests.clone();
        let replacements = self.replacements_in_starter(facts)?;
        self.interface.starter =
            self.interface.starter.map_rust(|_, text| replaced(text, &replacements));
        self.interface.paths = self.known_paths(self.given_paths(owners));
        let emptied = owners.code.texts.iter().filter(|(path, _)| {
            owners.code.emptied.contains(*path) && self.given_code.get(path).is_some()
        });
        self.other_weeks =
            emptied.map(|(path, text)| (path, source::without_tests(text))).collect();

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
    pub fn given_paths(&self, owners: &Owners) -> Vec<String> {
        let own = owners.files_of(Owner::Given).filter_map(|path| self.place_alone(path));
        let filled = self.files.texts_in("handout");
        let paths = own.chain(filled.iter().map(|(path, _)| path.to_string()));
        let paths: BTreeSet<String> =
            paths.chain([README, "Cargo.lock"].map(String::from)).collect();
        let is_renamed =
            |path: &String| self.renamed.iter().any(|(old, new)| old == path && new != path);
        paths.into_iter().filter(|path| !is_renamed(path)).collect()
    }

    /// The starter as it is handed out, with the unit tests that students get.
    pub fn starter_with_tests(&self, owners: &Owners, facts: &Facts) -> Result<Sources> {
        let model =
            self.model.map_rust(|path, text| owners.code.texts.get(path).unwrap_or(text).into());
        let replacements = self.replacements_in_starter(facts)?;
        Ok(self.starter(&model, true).map_rust(|_, text| replaced(text, &replacements)))
    }

    fn replacements_in_starter(&self, facts: &Facts) -> Result<Vec<(String, String)>> {
        let mut replacements = self.replacements(facts)?;
        for hint in self.settings.hints.values().filter(|hint| hint.get_ref().contains('{')) {
            let filled = self.fill_setting(hint, facts)?;
            let lines = hint.get_ref().lines().zip(filled.lines());
            replacements.splice(0..0, lines.map(|(old, new)| (old.to_string(), new.to_string())));
        }
        Ok(replacements)
    }

    /// The longest first, so that a text is not spoilt by the replacing of a part of it.
    pub(super) fn replacements(&self, facts: &Facts) -> Result<Vec<(String, String)>> {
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
pub fn replaced(mut text: &str, pairs: &[(String, String)]) -> String {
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
