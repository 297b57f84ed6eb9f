//! Runs clippy on a solution as it was handed in, with the commands that cargo gave rustc.

use std::collections::BTreeSet;
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::cargo::{Kind, Step};
use super::compiler::{Compiled, Product, Unit};
use super::diagnostics::Error;
use super::lints::Lints;
use super::own_tests::without_own_tests;
use super::remarks::{self, Remark};
use super::solution::Build;
use crate::assignment::{self, ClippyRules, LintLevel};
use crate::common::sources::Sources;
use crate::common::text;
use crate::source;

/// The keys of `clippy.toml` that list paths.
const BANS: [&str; 3] = ["disallowed-methods", "disallowed-macros", "disallowed-types"];

impl Build<'_> {
    /// For the model. What clippy says of it at a line of the starter is no student's fault.
    pub fn clippy_rules(&self) -> Result<ClippyRules> {
        let (assignment, steps) = (self.assignment(), self.steps_to_lint());
        let list =
            Command::new(self.compiler.tools.toolchain.clippy()?).args(["-W", "help"]).output();
        let lints =
            Lints::new(assignment, &text::decode_lines(&list.context("cannot run clippy")?.stdout));
        let mut levels = lints.levels(&steps, &assignment.interface.starter);
        let uses = |code: &Sources, name: &str| {
            code.rust().any(|(_, text)| text.contains(&format!("{name}!(")))
        };
        let unwritten = ["todo", "unimplemented"].into_iter().filter(|name| {
            !uses(&assignment.model, name)
                && (*name == "todo" || uses(&assignment.interface.starter, name))
        });
        let unwritten: BTreeSet<String> = unwritten.map(|name| format!("clippy::{name}")).collect();
        levels.extend(steps.iter().map(|step| LintLevel {
            counts: true,
            lints: unwritten.clone(),
            file: step.root.clone(),
            ..LintLevel::default()
        }));
        let counted =
            levels.iter().filter(|level| level.counts).flat_map(|level| level.lints.clone());
        let (settings, forced) =
            (assignment::for_clippy(assignment)?, lints.in_groups(counted.collect()));
        let mut rules =
            self.compiler.clippy.get_or_init(|| ClippyRules { settings, forced, levels }).clone();

        let of_the_model = match self.remarks()? {
            Ok(remarks) => remarks,
            Err(said) => bail!("clippy cannot check the model in {}:\n{said}", assignment.shown),
        };
        if let Some(ban) = self.idle_bans(&rules.settings)?.first() {
            bail!(
                "clippy.toml of {} bans `{}`, which clippy cannot find, so nobody would be stopped. Give \
                 the path where it is defined, such as `core::iter::Iterator::max` or `slice::sort`.",
                assignment.shown,
                text::printable(ban)
            );
        }
        for Remark { path, line, lint, item, .. } in of_the_model {
            let text = self.salvage.original.get(&path).and_then(|text| text.lines().nth(line - 1));
            let text = text.unwrap_or_default().trim();
            let starter = assignment.interface.starter.get(&path).unwrap_or_default();
            if starter.lines().any(|own| own.trim() == text) {
                let (lints, line) = ([lint].into(), Some(text.to_string()));
                rules.levels.push(LintLevel {
                    lints,
                    file: path,
                    item,
                    line,
                    ..LintLevel::default()
                });
            }
        }
        Ok(rules)
    }

    /// The messages that count, in order of file and line, or else why clippy could not finish.
    pub fn remarks(&self) -> Result<Result<Vec<Remark>, String>> {
        let own = self.salvage.original.map_rust(|_, text| out_of_hiding(text));
        let mut found = BTreeSet::new();
        for step in self.steps_to_lint() {
            self.build_what_precedes(step)?;
            match self.lint(step, &own)? {
                Ok(remarks) => found.extend(remarks),
                failed => return Ok(failed),
            }
            // Unit tests run code that is compiled only with them, and a ban holds there too.
            if own
                .rust()
                .any(|(_, text)| source::one_line(text).replace(' ', "").contains("not(test"))
            {
                let options = [&step.options[..], &["--cfg=test".into()]].concat();
                let more =
                    self.lint(&Step { options, ..step.clone() }, &without_own_tests(&own))?;
                let is_a_ban = |remark: &Remark| remark.lint.starts_with("clippy::disallowed_");
                found.extend(more.into_iter().flatten().filter(is_a_ban));
            }
        }
        let mut found = Vec::from_iter(found);
        found.dedup_by(|one, other| {
            (&one.path, one.line, &one.message) == (&other.path, other.line, &other.message)
        });
        Ok(Ok(found))
    }

    /// The paths in `settings` that name nothing. Clippy warns of one only if it starts at a crate
    /// that is in use, and no crate's name has a capital.
    fn idle_bans(&self, settings: &str) -> Result<Vec<String>> {
        let table: toml::Table = settings.parse().unwrap_or_default();
        let lists = table.iter().filter(|(key, _)| BANS.contains(&key.as_str()));
        let bans = lists.flat_map(|(_, list)| list.as_array()).flatten();
        let bans = bans.filter(|ban| ban.get("allow-invalid") != Some(&true.into()));
        let mut bans: Vec<&str> =
            bans.filter_map(|ban| ban.get("path").unwrap_or(ban).as_str()).collect();
        for step in self.steps_to_lint() {
            if bans.is_empty() {
                break;
            }
            let said = self.warnings(step, &self.salvage.original)?.unwrap_or_default();
            let is_warned_of = |ban: &str| {
                let mut of_settings = said.iter().filter(|warning| warning.code.is_none());
                of_settings.any(|warning| warning.message.contains(&format!("`{ban}`")))
            };
            bans.retain(|ban| is_warned_of(ban) || ban.starts_with(char::is_uppercase));
        }
        Ok(bans.into_iter().map(String::from).collect())
    }

    fn lint(&self, step: &Step, own: &Sources) -> Result<Result<Vec<Remark>, String>> {
        let rules = self.compiler.clippy.get().context("clippy has no rules")?;
        Ok(self.warnings(step, own)?.map(|said| remarks::among(rules, &step.root, &said, own)))
    }

    fn warnings(&self, step: &Step, own: &Sources) -> Result<Result<Vec<Error>, String>> {
        let mut code = self.salvage.code.clone();
        own.iter().for_each(|(path, text)| code.set(path, text.to_string()));
        let unit = Unit { step, product: Product::Linted, code: &code };
        Ok(match self.compiler.compile(self.site(), &unit)? {
            Compiled::Done(_, warnings) => Ok(warnings),
            Compiled::Errors(errors) => {
                Err(errors.into_iter().map(|error| error.rendered).collect())
            }
            Compiled::Stopped { reason, .. } => Err(reason),
        })
    }

    /// Each library, and each program that has some of the student's code, once.
    fn steps_to_lint(&self) -> Vec<&Step> {
        let (code, mut seen) = (&self.salvage.code, BTreeSet::new());
        let is_theirs = |step: &Step| {
            let modules = source::modules(code, &step.root);
            modules.iter().any(|module| self.salvage.original.get(&module.file).is_some())
        };
        let steps = self.site().recipe.steps.iter();
        let steps = steps.filter(|step| match step.kind {
            Kind::Tests => false,
            Kind::Program => is_theirs(step),
            Kind::Library | Kind::Macro => code.get(&step.root).is_some(),
        });
        steps.filter(|step| seen.insert(&step.root)).collect()
    }
}

/// `#[cfg(not(clippy))]` hides code from clippy, and `#[clippy::msrv = "1.0"]` turns lints off.
fn out_of_hiding(text: &str) -> String {
    let tokens = source::code(text);
    let at =
        |index: usize| tokens.get(index).map_or("", |token| token.text.trim_start_matches("r#"));
    let edit = |index: usize| {
        let is_a_tool = at(index + 1) == ":";
        let new = if is_a_tool { "rustfmt" } else { "clippy_" };
        let is_changed = at(index) == "clippy" && (!is_a_tool || at(index + 4) == "=");
        is_changed.then(|| (tokens[index].start..tokens[index].end(), new.to_string()))
    };
    source::edit_in_place(text, (0..tokens.len()).filter_map(edit).collect())
}
