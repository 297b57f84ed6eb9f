//! How much of the assignment is written. It scales the style marks, so a starter earns none.

use super::{body_of, is_a_placeholder, is_written};
use crate::assignment::{Function, Interface};
use crate::common::sources::Sources;
use crate::common::text::line_of;
use crate::evidence::{Finding, Judgement, Rule, STEPS};
use crate::source::{Item, Outline, Placed, Token, code};

/// Five parts in seven earn the whole of the style marks. Those who get stuck on the hardest
/// parts lose the tests for them, and should not lose again.
const ENOUGH: (usize, usize) = (5, 7);

/// Whoever has written none of the functions that take thought loses at least so many steps.
const LOST_WITH_ONLY_ROUTINE: usize = 2;

const WHY: &str = "the style marks grow with the code that there is to judge.";

/// A part is written unless more than half of its functions are not.
pub fn judge(interface: &Interface, sources: &Sources) -> Judgement {
    if interface.parts.is_empty() {
        return without_functions(&interface.starter, sources);
    }
    let (starter, submission) = (outlines(&interface.starter), outlines(sources));
    let unwritten: Vec<Option<Finding>> = (0..interface.functions.len())
        .map(|index| unwritten(interface, index, &starter, &submission))
        .collect();
    let written = interface.parts.iter().filter(|part| {
        let missing = part.functions.iter().filter(|&&index| unwritten[index].is_some()).count();
        2 * missing <= part.functions.len()
    });
    let needed = (interface.parts.len() * ENOUGH.0).div_ceil(ENOUGH.1);
    let steps = STEPS as usize;
    let mut lost = steps.saturating_sub(steps * written.count() / needed);
    let hard =
        interface.functions.iter().zip(&unwritten).filter(|(function, _)| function.needs_comment);
    // Anyone may be stuck on a single one.
    if hard.clone().count() > 1 && hard.clone().all(|(_, finding)| finding.is_some()) {
        lost = lost.max(LOST_WITH_ONLY_ROUTINE);
    }
    Judgement::new(lost, unwritten.into_iter().flatten().collect())
}

/// Where students write only macros or types, any change to the starter's code is enough.
fn without_functions(starter: &Sources, sources: &Sources) -> Judgement {
    let is_untouched =
        |(path, text)| is_same(&code(text), &code(starter.get(path).unwrap_or_default()));
    match starter.rust().next() {
        Some((path, _)) if sources.rust().all(is_untouched) => {
            let finding = Finding::new(Rule::Unfinished, path, 1, format!("Write this: {WHY}"));
            Judgement::new(usize::MAX, vec![finding])
        }
        _ => Judgement::default(),
    }
}

/// A file with its outline.
struct Outlined<'a> {
    path: &'a str,
    text: &'a str,
    outline: Outline,
}

fn outlines(sources: &Sources) -> Vec<Outlined<'_>> {
    sources.rust().map(|(path, text)| Outlined { path, text, outline: Outline::of(text) }).collect()
}

/// A finding, if the function at `index` is missing, a placeholder or as the starter has it.
fn unwritten(
    interface: &Interface,
    index: usize,
    starter: &[Outlined],
    submission: &[Outlined],
) -> Option<Finding> {
    let function = &interface.functions[index];
    // A type can have several functions of one name, such as `fmt` or `from`.
    let is_a_namesake =
        |other: &&Function| other.file == function.file && other.path() == function.path();
    let skipped = interface.functions[..index].iter().filter(is_a_namesake).count();
    let given = find(interface, function, skipped, starter);
    let given = given.map(|(file, item)| body_of(file.text, item)).unwrap_or_default();
    let (path, line) = match find(interface, function, skipped, submission) {
        Some((file, item)) => {
            let body = body_of(file.text, item);
            let line = line_of(file.text, item.head);
            if is_written(&body) && !is_same(&body, &given) {
                let message =
                    format!("`{}` only gives a fixed answer. Write it: {WHY}", function.path());
                return is_a_placeholder(function, file.text, item)
                    .then(|| Finding::new(Rule::Unfinished, file.path, line, message));
            }
            (file.path, line)
        }
        None if is_imported_as(function, submission) => return None,
        None => (function.file.as_str(), 1),
    };
    Some(Finding::new(Rule::Unfinished, path, line, format!("Write `{}`: {WHY}", function.path())))
}

/// Looks in the function's own file, and then in the modules that the student added.
fn find<'a>(
    interface: &Interface,
    function: &Function,
    skipped: usize,
    files: &'a [Outlined<'a>],
) -> Option<(&'a Outlined<'a>, &'a Item)> {
    let own = files.iter().filter(|file| file.path == function.file);
    let added = files.iter().filter(|file| interface.starter.get(file.path).is_none());
    let is_it =
        |placed: &Placed| placed.owner() == function.owner && placed.item.name == function.name;
    let within = |file: &'a Outlined| {
        file.outline.functions().filter(is_it).map(move |placed| (file, placed.item))
    };
    own.chain(added).flat_map(within).nth(skipped)
}

/// Whether another function is given this one's name, as in `pub use quick as sort;`.
fn is_imported_as(function: &Function, files: &[Outlined]) -> bool {
    let renames_to_it = |pair: &[Token]| pair[0].text == "as" && pair[1].text == function.name;
    let mut own = files.iter().filter(|file| file.path == function.file);
    function.owner.is_empty() && own.any(|file| code(file.text).windows(2).any(renames_to_it))
}

fn is_same(one: &[Token], other: &[Token]) -> bool {
    one.iter().map(|token| token.text).eq(other.iter().map(|token| token.text))
}
