//! The lints that an assignment denies. They are read from the course's manifest and files, so a
//! student who deletes or overrides such a line changes nothing. A student's own `deny` is no rule
//! of the assignment, and a newer Rust with more warnings must not make it cost marks.

use std::collections::{BTreeMap, BTreeSet};

use super::cargo::Step;
use super::diagnostics::Error;
use super::remarks::{self, names, names_at};
use crate::assignment::{Assignment, LintLevel, without_allowance};
use crate::common::sources::Sources;
use crate::source::{self, Attribute, ItemKind, Module, Outline, Token};

/// Every lint that would warn.
const WARNINGS: &str = "warnings";

#[derive(Debug, Clone, Copy, PartialEq)]
enum Level {
    Allow,
    Warn,
    Deny,
}

/// A level for a lint or a group, and the code that it covers.
struct Setting {
    level: Level,
    lint: String,
    file: String,
    /// The whole attribute, with no spaces.
    written: String,
    /// The names that lead to an item of the file. With none, it covers the file and its modules.
    item: Vec<String>,
}

pub struct Lints {
    defaults: BTreeMap<String, Level>,
    groups: BTreeMap<String, Vec<String>>,
    /// The widest first.
    settings: Vec<Setting>,
    /// Those that the course itself allows here and there. So may a student.
    negotiable: BTreeSet<String>,
    /// Those that a line of the starter allows, for whoever keeps it: the file, the line and the lint.
    of_the_starter: Vec<(String, String, String)>,
}

impl Lints {
    /// `list` is what `rustc -W help` prints.
    pub fn new(assignment: &Assignment, list: &str) -> Self {
        let (defaults, groups, settings, negotiable, of_the_starter) = Default::default();
        let mut lints = Self { defaults, groups, settings, negotiable, of_the_starter };
        for line in list.replace('-', "_").lines() {
            let Some((name, rest)) = line.trim().split_once("  ") else { continue };
            match rest.split_whitespace().next().and_then(level) {
                Some(level) => drop(lints.defaults.insert(name.to_string(), level)),
                None => drop(lints.groups.insert(
                    name.to_string(),
                    rest.split(',').map(|lint| lint.trim().to_string()).collect(),
                )),
            }
        }
        let code: Sources = assignment.model.iter().chain(assignment.given_code.iter()).collect();
        lints.settings = settings_in(&code);
        lints.settings.sort_by_key(|setting| {
            let is_a_root =
                assignment.package.parts().any(|part| part.roots.contains(&setting.file));
            (
                setting.item.len(),
                !is_a_root,
                setting.file.trim_end_matches("/mod.rs").matches('/').count(),
            )
        });

        let is_denied_beside = |setting: &&Setting| {
            lints.settings.iter().any(|own| {
                own.level == Level::Deny && (&own.lint, &own.file) == (&setting.lint, &setting.file)
            })
        };
        let of_the_starter = settings_in(&assignment.interface.starter);
        let of_the_starter = of_the_starter
            .iter()
            .filter(|setting| setting.level != Level::Deny && !is_denied_beside(setting));
        let kept = of_the_starter.flat_map(|setting| {
            lints
                .members(&setting.lint)
                .into_iter()
                .map(|lint| (setting.file.clone(), setting.written.clone(), lint.to_string()))
        });
        lints.of_the_starter = kept.collect();
        let of_items = lints.settings.iter().filter(|setting| {
            !setting.item.is_empty() && assignment.model.get(&setting.file).is_some()
        });
        let allowed = of_items.filter(|setting| setting.level != Level::Deny);
        lints.negotiable =
            allowed.flat_map(|setting| lints.members(&setting.lint)).map(String::from).collect();
        lints
    }

    /// The lints of a group, or else the lint itself.
    fn members<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        let group = self.groups.get(name).filter(|_| name != WARNINGS);
        group.map_or(vec![name], |group| group.iter().map(String::as_str).collect())
    }

    /// The options with which rustc warns of each denied lint, whatever the code says.
    pub fn options(&self, step: &Step, code: &Sources) -> Vec<String> {
        let is_kept = |file: &str, line: &str| {
            code.get(file)
                .is_some_and(|text| text.split_whitespace().collect::<String>().contains(line))
        };
        let kept = self.of_the_starter.iter().filter(|(file, line, _)| is_kept(file, line));
        let negotiable: BTreeSet<&str> =
            kept.map(|(.., lint)| lint).chain(&self.negotiable).map(String::as_str).collect();
        let flags = flags(step);
        let all = flags
            .iter()
            .map(|(level, lint)| (*level, &**lint))
            .chain(self.settings.iter().map(|own| (own.level, &*own.lint)));
        let with = |wanted: Level| {
            all.clone()
                .filter(move |(level, _)| *level == wanted)
                .flat_map(|(_, lint)| self.members(lint))
        };
        let mut forced: BTreeSet<&str> = with(Level::Deny).collect();
        if forced.remove(WARNINGS) && !negotiable.contains(WARNINGS) {
            let usual = self.defaults.iter().filter(|(_, level)| **level == Level::Warn);
            forced.extend(usual.map(|(lint, _)| &**lint).chain(with(Level::Warn)));
        }
        forced.retain(|lint| {
            *lint != WARNINGS && self.defaults.contains_key(*lint) && !negotiable.contains(*lint)
        });
        forced.into_iter().map(|lint| format!("--force-warn={lint}")).collect()
    }

    /// Which lints warn or are denied in the crates of `steps`, as the course has set them in the
    /// model and the `starter`. They are the same for a student who keeps a line and one who deletes it.
    pub fn levels(&self, steps: &[&Step], starter: &Sources) -> Vec<LintLevel> {
        let known = |name: &str| -> BTreeSet<String> {
            let members = self.members(name).into_iter();
            members.filter(|lint| self.defaults.contains_key(*lint)).map(String::from).collect()
        };
        let of_a_crate = |step: &&Step| {
            let usual = self.defaults.iter().filter(|(_, level)| **level != Level::Allow);
            let mut lints: BTreeSet<String> = usual.map(|(lint, _)| lint.clone()).collect();
            for (level, name) in flags(step) {
                lints = if level == Level::Allow {
                    &lints - &known(&name)
                } else {
                    &lints | &known(&name)
                };
            }
            lints.remove(WARNINGS);
            LintLevel { counts: true, lints, file: step.root.clone(), ..LintLevel::default() }
        };
        let of_a_setting = |own: &Setting| LintLevel {
            counts: own.level != Level::Allow,
            lints: known(&own.lint),
            file: own.file.clone(),
            item: own.item.clone(),
            ..LintLevel::default()
        };
        // What the model has too is among the settings already.
        let is_the_starters = |own: &&Setting| {
            own.level == Level::Allow
                && self
                    .of_the_starter
                    .iter()
                    .any(|(file, line, _)| (file, line) == (&own.file, &own.written))
                && !self
                    .settings
                    .iter()
                    .any(|other| (&other.file, &other.written) == (&own.file, &own.written))
        };
        let of_the_starter = settings_in(&starter.map_rust(|_, text| without_allowance(text)));
        let settings = self.settings.iter().chain(of_the_starter.iter().filter(is_the_starters));
        let settings = settings.filter(|own| own.lint != WARNINGS).map(of_a_setting);
        steps.iter().map(of_a_crate).chain(settings).collect()
    }

    /// The same lints, with a group's name for each that is there whole. A command line has a limit.
    pub fn in_groups(&self, mut lints: BTreeSet<String>) -> Vec<String> {
        let mut names = Vec::new();
        for (name, members) in self.groups.iter().filter(|(name, _)| *name != WARNINGS) {
            if members.iter().all(|lint| lints.contains(lint)) {
                lints.retain(|lint| !members.contains(lint));
                names.push(name.clone());
            }
        }
        names.into_iter().chain(lints).collect()
    }

    /// Those of the `warnings` of `step` that are errors, in files of `code` that are a student's.
    pub fn denied(
        &self,
        step: &Step,
        warnings: &[Error],
        code: &Sources,
        is_theirs: impl Fn(&str) -> bool,
    ) -> Vec<Error> {
        let flags = flags(step);
        let as_an_error = |warning: &Error| {
            let (lint, spot) = (warning.code.as_deref()?, warning.spots.last()?);
            let text = code
                .get(&spot.path)
                .filter(|text| is_theirs(&spot.path) && spot.range.start < text.len())?;
            let could_be = self.defaults.get(lint) == Some(&Level::Deny)
                || flags.iter().any(|(level, _)| *level == Level::Deny)
                || self.settings.iter().any(|setting| setting.level == Level::Deny);
            if !could_be || !is_written_by_hand(warning, code) {
                return None;
            }
            let item = names_at(text, spot);
            let own = self.settings.iter().filter(|setting| {
                remarks::covers((&setting.file, &setting.item), &step.root, &spot.path, &item)
            });
            let all = flags
                .iter()
                .map(|(level, lint)| (*level, &**lint))
                .chain(own.map(|own| (own.level, &*own.lint)));
            let last = |lint: &str| {
                all.clone()
                    .rfind(|(_, name)| self.members(name).contains(&lint))
                    .map(|(level, _)| level)
            };
            let level = last(lint).or(self.defaults.get(lint).copied())?;
            let is_denied = level == Level::Deny
                || (level == Level::Warn && last(WARNINGS) == Some(Level::Deny));
            is_denied.then(|| {
                worded_as_an_error(warning, lint, last(lint).is_some() || level == Level::Warn)
            })
        };
        warnings.iter().filter_map(as_an_error).collect()
    }
}

fn level(word: &str) -> Option<Level> {
    match word {
        "allow" | "expect" | "A" => Some(Level::Allow),
        "warn" | "W" => Some(Level::Warn),
        "deny" | "forbid" | "D" | "F" => Some(Level::Deny),
        _ => None,
    }
}

/// What `[lints]` and `rustflags` say: `--deny=a`, `--deny a`, `-Da` or `-D a`.
fn flags(step: &Step) -> Vec<(Level, String)> {
    let read = |(index, option): (usize, &String)| {
        let (word, lint) = match option.strip_prefix("--") {
            Some(long) => long.split_once('=').unwrap_or((long, "")),
            None => option.strip_prefix('-')?.split_at_checked(1)?,
        };
        let lint = if lint.is_empty() { step.options.get(index + 1)? } else { lint };
        Some((level(word)?, lint.replace('-', "_")))
    };
    step.options.iter().enumerate().filter_map(read).collect()
}

fn settings_in(code: &Sources) -> Vec<Setting> {
    let mut settings = Vec::new();
    let has_some = |text: &str| {
        ["allow", "expect", "warn", "deny", "forbid"]
            .iter()
            .any(|word| text.contains(&format!("{word}(")))
    };
    for (file, text) in code.rust().filter(|(_, text)| has_some(text)) {
        let mut add = |attributes: Vec<Attribute>, file: &str, item: &[String]| {
            for attribute in &attributes {
                let written: String = attribute.tokens.iter().map(|token| token.text).collect();
                for (level, lint) in levels(&attribute.tokens) {
                    settings.push(Setting {
                        level,
                        lint,
                        file: file.to_string(),
                        written: written.clone(),
                        item: item.to_vec(),
                    });
                }
            }
        };
        add(source::inner_attributes(text), file, &[]);
        let module = Module::of_file(file, file.ends_with("/lib.rs") || file.ends_with("/main.rs"));
        for placed in Outline::of(text).all() {
            let (item, outer) = (placed.item, source::outer_attributes(text, placed.item));
            match module
                .child(code, item)
                .filter(|_| item.kind == ItemKind::Module && !item.has_members())
            {
                Some(child) => add(outer, &child.file, &[]),
                None => add(outer, file, &names(&placed)),
            }
            match item.body.clone().map(|body| &text[body]) {
                // One on a statement counts for its whole function.
                Some(body) if item.kind == ItemKind::Function => {
                    let within = body.match_indices('#').flat_map(|(start, _)| {
                        source::leading_attributes(&body[start..]).into_iter().take(1)
                    });
                    add(within.collect(), file, &names(&placed));
                }
                Some(body) => add(source::inner_attributes(body), file, &names(&placed)),
                None => {}
            }
        }
    }
    settings
}

/// A `deny` under a `cfg_attr` counts only if that is `not(test)`, since any other may be off.
fn levels(attribute: &[Token]) -> Vec<(Level, String)> {
    let arguments = source::arguments(attribute);
    let joined = |tokens: &[Token]| tokens.iter().map(|token| token.text).collect::<String>();
    match (attribute.first().map(|first| first.text), &arguments[..]) {
        (Some("cfg_attr"), [condition, inner @ ..]) => {
            let all = inner.iter().flat_map(|inner| levels(inner));
            all.filter(|(level, _)| *level == Level::Allow || joined(condition) == "not(test)")
                .collect()
        }
        (word, lints) => word
            .and_then(level)
            .iter()
            .flat_map(|level| lints.iter().map(|lint| (*level, joined(lint))))
            .collect(),
    }
}

/// What a derive or another crate's macro writes may rightly allow a lint for itself.
fn is_written_by_hand(warning: &Error, code: &Sources) -> bool {
    let [innermost, _, ..] = &warning.spots[..] else { return true };
    let outline = Outline::of(code.get(&innermost.path).unwrap_or_default());
    outline.all().iter().any(|placed| {
        placed.item.kind == ItemKind::Macro && placed.item.whole.contains(&innermost.range.start)
    })
}

fn worded_as_an_error(warning: &Error, lint: &str, is_the_courses: bool) -> Error {
    let text = remarks::without_levels(&warning.rendered).replacen("warning", "error", 1);
    let who = if is_the_courses { "this assignment" } else { "Rust" };
    Error { rendered: format!("{text}\n  = note: {who} denies `{lint}`\n"), ..warning.clone() }
}
