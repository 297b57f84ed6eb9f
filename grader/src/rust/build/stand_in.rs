//! The model's function, made ready to stand in for a student's that a test needs but is not about.

use crate::assignment::{Assignment, Function};
use crate::source::{self, ItemKind, Outline, Placed};

/// A signature, and a body that holds all the helpers and imports that the function uses.
pub fn of(assignment: &Assignment, function: &Function, number: usize) -> Option<(String, String)> {
    let text = &source::without_tests(assignment.model.get(&function.file)?);
    let outline = Outline::of(text);
    let mut items: Vec<(&str, Placed)> =
        outline.all().into_iter().map(|placed| (&**text, placed)).collect();
    items.retain(|(_, placed)| placed.module_names() == function.modules);
    let header =
        |placed: &Placed| placed.parent.map(|parent| parent.opening(text)).unwrap_or_default();
    let start = items.iter().position(|(_, placed)| {
        placed.item.kind == ItemKind::Function
            && placed.item.name == function.name
            && header(placed) == function.header
    })?;

    // What students have too is theirs to provide, apart from the functions that came written.
    let starter = Outline::of(assignment.interface.starter.get(&function.file)?);
    let given: Vec<String> = starter.all().iter().map(Placed::path).collect();
    let is_theirs = |placed: &Placed| {
        given.contains(&placed.path())
            && !assignment.interface.is_provided(placed.owner(), &placed.item.name)
    };
    let reached = source::reached(&items, start, is_theirs);
    let helpers: Vec<&Placed> =
        reached.iter().map(|&place| &items[place].1).filter(|placed| !is_theirs(placed)).collect();
    let is_of_a_helper = |name: &str| {
        helpers.iter().any(|helper| helper.item.is_a_type() && helper.item.name == name)
    };

    let (mut inside, mut members) = (String::new(), Vec::new());
    for (_, placed) in &items {
        let (item, whole) = (placed.item, &text[placed.item.whole.clone()]);
        let is_a_helper = helpers.iter().any(|helper| helper.item.whole == item.whole);
        match placed.parent {
            None if item.kind == ItemKind::Use => {
                inside += &source::use_lines(&source::imports(whole)).concat()
            }
            None if is_a_helper || (item.kind == ItemKind::Impl && is_of_a_helper(&item.name)) => {
                inside += whole
            }
            Some(parent)
                if is_a_helper && parent.in_trait.is_none() && !is_of_a_helper(&parent.name) =>
            {
                inside += &format!("{} {{ {whole} }}", header(placed));
                members.push(&*item.name);
            }
            _ => continue,
        }
        inside.push('\n');
    }
    let own = items[start].1.item;
    let body = format!("{{ {inside} {} }}", &text[own.body.clone()?]);
    Some((own.opening(text), with_members_renamed(&body, &members, number)))
}

/// A method belongs to its type wherever it is written, so it must not have a name that is taken.
fn with_members_renamed(text: &str, members: &[&str], number: usize) -> String {
    let tokens = source::code(text);
    let uses = tokens.windows(3).filter(|run| {
        let is_a_field = run[0].text == "." && !["(", ":"].contains(&run[2].text);
        members.contains(&run[1].text)
            && [".", ":", "fn", "const"].contains(&run[0].text)
            && !is_a_field
    });
    let edits = uses.map(|run| (run[1].end()..run[1].end(), format!("_of_stand_in_{number}")));
    source::edit_in_place(text, edits.collect())
}
