//! The two programs that the grader writes for an assignment's comparisons.

use crate::assignment::Assignment;
use crate::common::sources::Sources;
use crate::source::{ItemKind, Outline, edit_in_place};

const FOLDER: &str = "comparisons";

/// Whether the place of a panic is in a comparison's own code.
pub fn is_in_a_comparison(place: &str) -> bool {
    place.strip_prefix(FOLDER).is_some_and(|rest| rest.starts_with(['/', '\\']))
}

/// The program that is linked with a submission. It holds each `observe`, and no input or answer.
/// Its root file's path comes with it.
pub fn observer(assignment: &Assignment) -> (String, Sources) {
    let (mut code, mut handlers) = (Sources::default(), Vec::new());
    for comparison in &assignment.comparisons {
        let name = &comparison.name;
        let argument =
            |&borrows: &bool| if borrows { "reader.borrowed()" } else { "reader.value()" };
        let arguments: Vec<&str> = comparison.borrows.iter().map(argument).collect();
        let call = format!(
            "let observed = ::grader::generated::debug(&observe({})); reader.finish(observed)",
            arguments.join(", ")
        );
        code.set(
            &format!("{FOLDER}/{name}.rs"),
            format!("{}\n{}", comparison.observer, handler("serve", &call)),
        );
        handlers.push((name.clone(), format!("{name}::serve")));
    }
    with_main("observer", code, &handlers)
}

/// The program that is linked with the model alone, and holds all of `comparisons/`.
/// `None` if that folder has nothing to run.
pub fn author(assignment: &Assignment) -> Option<(String, Sources, Vec<String>)> {
    let (mut code, mut handlers, mut facts) = (Sources::default(), Vec::new(), Vec::new());
    for (path, text) in assignment.files.texts_in(FOLDER).rust() {
        let name = path.trim_end_matches(".rs");
        let comparison = assignment.comparisons.iter().find(|comparison| comparison.name == name);
        let sets = comparison.iter().flat_map(|comparison| &comparison.input_sets);
        let mut calls: Vec<_> = sets
            .map(|set| (&**set, format!("::grader::generated::cases(reader, {set})")))
            .collect();
        if !path.contains('/') && Outline::of(text).function("", "facts").is_some() {
            calls.push(("facts", "::grader::generated::facts(facts())".to_string()));
            facts.push(format!("{name}::facts"));
        }
        if let Some(comparison) = comparison {
            let optional = [
                (comparison.has_summary, "summary", "summary(reader.borrowed()).to_string()"),
                (comparison.has_example, "example", "example(reader.borrowed()).to_string()"),
                (
                    comparison.has_diagnose,
                    "diagnose",
                    "::grader::generated::diagnosis(reader, diagnose)",
                ),
            ];
            calls.extend(
                optional
                    .into_iter()
                    .filter(|(has_it, ..)| *has_it)
                    .map(|(_, function, call)| (function, call.to_string())),
            );
        }
        let mut text = text.to_string();
        for (function, call) in calls {
            text += &handler(&format!("serve_{function}"), &call);
            handlers.push((format!("{name}::{function}"), format!("{name}::serve_{function}")));
        }
        code.set(&format!("{FOLDER}/{path}"), text);
    }
    let (root, code) = (!handlers.is_empty()).then(|| with_main("author", code, &handlers))?;
    Some((root, code, facts))
}

fn handler(name: &str, call: &str) -> String {
    format!("\npub fn {name}(reader: &mut ::grader::generated::Reader) -> String {{ {call} }}\n")
}

fn with_main(name: &str, mut code: Sources, handlers: &[(String, String)]) -> (String, Sources) {
    let modules = code.iter().filter_map(|(path, _)| {
        let name = path.strip_prefix(FOLDER)?[1..].trim_end_matches(".rs").trim_end_matches("/mod");
        (!name.contains('/')).then(|| format!("#[path = {path:?}] mod {name};\n"))
    });
    let modules: String = modules.collect();
    let handlers: String =
        handlers.iter().map(|(name, function)| format!("({name:?}, self::{function}), ")).collect();
    let root = format!("grader-{name}.rs");
    code.set(
        &root,
        format!("{modules}fn main() {{ ::grader::generated::serve(&[{handlers}]) }}\n"),
    );
    (root, code)
}

/// The model as the author's code sees it, with its provided functions public.
pub fn opened_model(assignment: &Assignment) -> Sources {
    assignment.model.map_rust(|_, text| {
        let outline = Outline::of(text);
        let is_opened = |placed: &crate::source::Placed| {
            let is_inherent = placed
                .parent
                .is_none_or(|parent| parent.kind == ItemKind::Impl && parent.in_trait.is_none());
            is_inherent
                && !placed.item.is_visible(text)
                && assignment.interface.is_provided(placed.owner(), &placed.item.name)
        };
        let edits = outline
            .functions()
            .filter(is_opened)
            .map(|placed| (placed.item.head..placed.item.head, "pub ".to_string()));
        edit_in_place(text, edits.collect())
    })
}
