//! What the students' checker may know: nothing of the model or of the hidden tests.

use std::collections::BTreeSet;

use super::checker_rules::CheckerRules;
use super::folder::Files;
use super::interface::Interface;
use super::known_paths::literals;
use super::loaded::Assignment;
use crate::common::text;
use crate::course::{Course, Penalty};
use crate::source;

/// `handout` is all else that students get.
pub fn checker_rules(assignment: &Assignment, course: &Course, handout: &Files) -> CheckerRules {
    let penalties = Penalty::ALL.map(|rule| (rule, course.penalties.percent(rule)));
    let given = handout.0.keys().cloned();
    CheckerRules {
        format: CheckerRules::FORMAT,
        title: course.title.clone(),
        style: course.marks.style,
        penalties: penalties.into_iter().filter(|(_, percent)| !percent.is_zero()).collect(),
        reports_wrappings: assignment.settings.penalties.package_line.is_some(),
        limits: course.limits.clone(),
        may_add_modules: assignment.may_add_modules(),
        also_allowed: course.submissions.also_allowed.clone(),
        handout_files: given.filter(|path| assignment.model.get(path).is_none()).collect(),
        dependencies: assignment.settings.dependencies.clone(),
        manifests: assignment.plain_manifests(),
        place: assignment.tree.place.clone(),
        interface: less_secrets(assignment, handout),
    }
}

/// The rule about paths excuses each string of the model and of the hidden tests, and each hidden
/// file. The checker is told only of those that the handout shows, so it may be the stricter.
fn less_secrets(assignment: &Assignment, handout: &Files) -> Interface {
    let (mut interface, shown) = (assignment.interface.clone(), strings_shown(handout));
    interface.paths.literals.retain(|literal| shown.contains(literal));
    let is_an_old_name = |path: &String| assignment.renamed.iter().any(|(old, _)| old == path);
    interface.paths.in_marking.retain(|path| is_an_old_name(path) || shown.contains(path));
    interface.model_names.others.clear();
    // The model may allow a lint in a helper of its own.
    let starter = interface.starter.rust().flat_map(|(_, text)| source::words(text));
    let known: BTreeSet<&str> = starter.collect();
    if let Some(rules) = &mut interface.clippy {
        rules.levels.retain(|level| level.item.iter().all(|name| known.contains(&**name)));
    }
    // A share tells how long the model's function is, and only the similarity check needs it.
    interface.parts.iter_mut().for_each(|part| part.share = 0.0);
    interface
}

/// The strings in the handout's code, and the words of its sheet that could be paths.
fn strings_shown(handout: &Files) -> BTreeSet<String> {
    let code = handout.iter().filter(|(path, _)| path.ends_with(".rs"));
    let mut shown: BTreeSet<String> =
        code.flat_map(|(_, bytes)| literals(&text::decode_lines(bytes))).collect();
    let sheet = handout.text("README.md").unwrap_or_default();
    let words = sheet.split(|mark: char| mark.is_whitespace() || "`\"'(),;".contains(mark));
    let words = words.map(|word| word.trim_end_matches(['.', ':']));
    shown.extend(words.filter(|word| word.contains(['/', '.'])).map(String::from));
    shown
}
