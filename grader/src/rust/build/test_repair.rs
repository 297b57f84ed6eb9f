//! Tests that do not compile against one submission are replaced by stubs, so that the rest run.
//! Nothing is ever taken out of a test in a way that could let it pass.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::diagnostics::{Error, NAME_IS_A_VARIABLE, NUMBER_IS_CUT, Spot};
use super::doctest_files;
use crate::common::sources::Sources;
use crate::source::{self, ItemKind, Outline, Token, edit_in_place, stub};

/// What has been done to one program's tests.
#[derive(Default)]
pub struct Repairs {
    /// Why there is no program, where that is no error of rustc's. A student may be told this.
    pub reasons: Vec<String>,
    /// All that rustc said, which quotes the tests. A stub's name is `#` and its error's place here.
    pub errors: Vec<Error>,
    /// Whether anything but an import was changed.
    pub has_changed_a_test: bool,
    /// The words of the imports that were taken out.
    pub(super) not_imported: BTreeSet<String>,
    /// The place of the first error that taking out an import did not settle.
    pub(super) first_in_a_test: Option<usize>,
}

impl Repairs {
    /// Whether a test that compiles with this warning no longer checks what it was written to.
    pub fn changes_a_meaning(&self, tests: &Sources, warning: &Error) -> bool {
        let Some(spot) = warning.spots.first() else { return false };
        let Some(text) = tests.get(&spot.path) else { return false };
        let is_cut = warning.has_code(&[NUMBER_IS_CUT]) && !text.contains(NUMBER_IS_CUT);
        let was_imported = self.not_imported.contains(spot.text(tests));
        is_cut || (warning.has_code(&[NAME_IS_A_VARIABLE]) && was_imported)
    }

    /// The error that made the stub of this name. For a test that is gone, the first that changed any.
    pub fn error_of(&self, stub: &str) -> Option<&Error> {
        let own = stub.strip_prefix('#').and_then(|number| number.parse().ok());
        self.errors.get(own.or(self.first_in_a_test)?)
    }

    /// False if none of the errors could be helped.
    pub fn repair(&mut self, tests: &mut Sources, mut errors: Vec<Error>) -> bool {
        // A failed import causes errors in tests that have nothing wrong, so it goes first.
        let is_in_an_import = |error: &Error| {
            error.spots_in(tests).first().is_some_and(|spot| import_at(tests, spot).is_some())
        };
        if errors.iter().any(is_in_an_import) {
            errors.retain(is_in_an_import);
        }
        let mut edits: BTreeMap<String, Vec<(Range<usize>, String)>> = BTreeMap::new();
        for (number, error) in (self.errors.len()..).zip(&errors) {
            if let Some((path, range, replacement)) = self.remedy(tests, error, &errors, number) {
                edits.entry(path).or_default().push((range, replacement));
            }
        }
        let before = tests.clone();
        for (path, edits) in edits {
            tests.set(&path, edit_in_place(before.get(&path).unwrap_or_default(), edits));
        }
        if *tests == before {
            self.first_in_a_test.get_or_insert(self.errors.len());
        }
        self.errors.extend(errors);
        *tests != before
    }

    fn remedy(
        &mut self,
        tests: &Sources,
        error: &Error,
        all: &[Error],
        number: usize,
    ) -> Option<(String, Range<usize>, String)> {
        let spots = error.spots_in(tests);
        let (innermost, outermost) = (*spots.first()?, *spots.last()?);
        let text = tests.get(&innermost.path)?;
        let offset = innermost.range.start;
        // A doctest is all one test. Only the imports that the guard has put in it may go.
        let doctest = doctest_files::stem_of(&outermost.path);
        let may_go =
            |import: &Range<usize>| doctest.is_none() || text[..import.start].ends_with("pub ");
        if let Some(declaration) = import_at(tests, innermost).filter(may_go) {
            // An empty list in its place keeps whatever stands before it, such as `pub`.
            let (range, replacement) = source::list_entry(text, declaration.clone(), offset)
                .map_or((declaration, "use {};"), |entry| (entry, ""));
            self.not_imported.extend(source::words(&text[range.clone()]).map(String::from));
            return Some((innermost.path.clone(), range, replacement.to_string()));
        }
        self.has_changed_a_test = true;
        self.first_in_a_test.get_or_insert(number);
        let name = &format!("#{number}");
        if let Some(stem) = doctest {
            let stub = format!("#[test] fn {stem}() {{ {} }}", stub::call(name));
            return Some((outermost.path.clone(), 0..tests.get(&outermost.path)?.len(), stub));
        }
        let spot = if serves_only_failures(tests, innermost, all) { innermost } else { outermost };
        let text = tests.get(&spot.path)?;
        let (range, replacement) = in_a_function(text, spot.range.start, name)
            .or_else(|| in_an_item(text, spot.range.start, innermost.range.start, name))?;
        Some((spot.path.clone(), range, replacement))
    }
}

/// The `use` declaration that `spot` is in.
fn import_at(tests: &Sources, spot: &Spot) -> Option<Range<usize>> {
    let declarations = source::written_uses(tests.get(&spot.path)?);
    declarations.into_iter().find(|range| range.contains(&spot.range.start))
}

/// False for a spot in a macro's rules, unless every call of that macro fails there.
fn serves_only_failures(tests: &Sources, spot: &Spot, errors: &[Error]) -> bool {
    let outline = Outline::of(tests.get(&spot.path).unwrap_or_default());
    let all = outline.all();
    let definition = all.iter().find(|placed| {
        placed.item.kind == ItemKind::Macro && placed.item.whole.contains(&spot.range.start)
    });
    let Some(definition) = definition else { return true };
    let calls = |(_, text): (&str, &str)| {
        source::code(text)
            .windows(2)
            .filter(|pair| pair[0].text == definition.item.name && pair[1].text == "!")
            .count()
    };
    let mut failing: Vec<_> = errors
        .iter()
        .filter(|error| error.spots_in(tests).first() == Some(&spot))
        .filter_map(|error| error.spots.last())
        .collect();
    failing.dedup();
    let functions = source::written_functions(tests.get(&spot.path).unwrap_or_default());
    functions.iter().any(|function| function.whole.contains(&spot.range.start))
        && failing.len() >= tests.iter().map(calls).sum()
}

/// First an argument such as one of `#[case(1, 2)]` is replaced, or else the body. If that has been
/// done, the whole function goes.
fn in_a_function(text: &str, offset: usize, name: &str) -> Option<(Range<usize>, String)> {
    let function = source::written_functions(text)
        .into_iter()
        .find(|function| function.whole.contains(&offset))?;
    let argument =
        argument_at(text, function.whole.start..function.keyword, offset).filter(|range| {
            let attribute = text[..range.start].rsplit("#[").next().unwrap_or_default();
            attribute.starts_with("case") || attribute.starts_with("test_case")
        });
    let is_a_stub =
        source::code(&text[function.body.clone()]).get(3).is_some_and(|third| third.text == "(")
            && stub::is_in(text[function.body.clone()].split(';').next().unwrap_or_default());
    Some(match argument {
        Some(argument) => (argument, stub::call(name)),
        None if !is_a_stub => {
            (function.body.clone(), stub::body(&text[function.keyword..function.body.start], name))
        }
        None => (function.whole, String::new()),
    })
}

/// In a call of a macro, the argument with the error is replaced. Otherwise the item goes.
fn in_an_item(
    text: &str,
    offset: usize,
    inner_offset: usize,
    name: &str,
) -> Option<(Range<usize>, String)> {
    let outline = Outline::of(text);
    let placed =
        outline.all().into_iter().rev().find(|placed| placed.item.whole.contains(&offset))?;
    // Without one of its members, an `impl` of a trait could still compile and mean something else.
    let item = placed.parent.filter(|parent| parent.in_trait.is_some()).unwrap_or(placed.item);
    let argument = argument_at(text, item.head..item.whole.end, inner_offset)
        .filter(|_| item.kind == ItemKind::Other);
    Some(argument.map_or((item.whole.clone(), String::new()), |range| (range, stub::call(name))))
}

/// The expression at `offset`, between the commas of the innermost brackets in `within` that have
/// it. A label before it, as in `name: value`, is left out. `None` if it is a stub already.
fn argument_at(text: &str, within: Range<usize>, offset: usize) -> Option<Range<usize>> {
    let mut tokens = source::code(text);
    tokens.retain(|token| within.contains(&token.start));
    // The outermost brackets, other than those of an attribute.
    let is_the_list = |&index: &usize| {
        let last = &tokens[index + source::group_length(&tokens[index..]) - 1];
        tokens[index].opens()
            && (index == 0 || tokens[index - 1].text != "#")
            && (tokens[index].end()..last.start).contains(&offset)
    };
    let open = (0..tokens.len()).find(is_the_list)?;
    let inside = &tokens[open + 1..open + source::group_length(&tokens[open..]) - 1];
    let (mut start, mut index) = (0, 0);
    while index < inside.len() {
        let is_joined = |other: Option<&Token>| other.is_some_and(|other| other.text == ":");
        let ends_a_label = match inside[index].text {
            ":" => {
                !is_joined(inside.get(index + 1))
                    && !is_joined(index.checked_sub(1).map(|before| &inside[before]))
            }
            ">" => index > 0 && inside[index - 1].text == "=",
            _ => false,
        };
        if ends_a_label || [",", ";"].contains(&inside[index].text) {
            if inside[index].start > offset {
                break;
            }
            start = index + 1;
        }
        index += if inside[index].opens() { source::group_length(&inside[index..]) } else { 1 };
    }
    let end = inside[..index.min(inside.len())].iter().rposition(|token| token.text != "=")?;
    Some(inside.get(start)?.start..inside[end].end())
        .filter(|range| range.contains(&offset) && !stub::is_in(&text[range.clone()]))
}
