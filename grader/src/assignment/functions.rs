//! Finds which of the starter's functions are to be written, and groups them into parts.

use std::collections::BTreeMap;

use super::interface::{Function, Interface, Part};
use crate::common::sources::{Sources, short_name};
use crate::source::{self, Outline, Placed};

/// Unless the assignment lists them, functions need a comment if the model's has so many tokens.
const TOKENS_THAT_TAKE_THOUGHT: usize = 30;

/// What `assignment.toml` says about functions, which are named by their paths.
#[derive(Default)]
pub struct FunctionSettings<'a> {
    pub provided: Vec<&'a str>,
    /// Then any function may be what has to change, even one that is as the model has it.
    pub starter_is_broken: bool,
    pub explain: Option<Vec<&'a str>>,
    /// The keys may also be types.
    pub weights: BTreeMap<&'a str, f32>,
}

/// An interface with its starter, functions and parts filled in.
pub fn find(model: &Sources, starter: Sources, choices: &FunctionSettings) -> Interface {
    let (mut interface, mut sizes) = (Interface::default(), Vec::new());
    // A starter's unit tests are nobody's task, and students may change them.
    let code = starter.map_rust(|_, text| source::without_tests(text));
    for (file, text) in code.rust() {
        for placed in Outline::of(text).functions() {
            let models = bodies_in(model, &placed);
            let Some(size) = models.first().map(|body| source::code(body).len()) else { continue };
            let path = placed.path();
            let function = Function {
                file: file.to_string(),
                modules: placed.module_names(),
                owner: placed.owner().to_string(),
                in_trait: placed.parent.and_then(|parent| parent.in_trait.clone()),
                name: placed.item.name.clone(),
                header: placed.parent.map(|parent| parent.opening(text)).unwrap_or_default(),
                signature: placed.item.opening(text),
                needs_comment: match &choices.explain {
                    Some(listed) => listed.contains(&&*path),
                    None => size >= TOKENS_THAT_TAKE_THOUGHT,
                },
                may_be_fixed: models.iter().any(|body| may_be_fixed(text, &placed, body)),
                label: path.clone(),
                model_signature: model_signature(model, file, text, &placed),
            };
            let comes_written = models.contains(&body(text, &placed))
                && function.signature == function.model_signature
                && !choices.starter_is_broken;
            if choices.provided.contains(&&*path) || comes_written {
                interface.provided.push(function);
            } else {
                interface.functions.push(function);
                sizes.push(size);
            }
        }
    }
    label_namesakes(&mut interface);
    interface.parts = parts(&interface.functions, &sizes, &choices.weights);
    Interface { starter, ..interface }
}

/// Functions that share a path with one of another module go by their full paths.
fn label_namesakes(interface: &mut Interface) {
    let all = interface.functions.iter().chain(&interface.provided);
    let paths: Vec<_> = all.map(|function| (function.path(), function.full_path())).collect();
    for function in interface.functions.iter_mut().chain(&mut interface.provided) {
        let (path, full) = (function.path(), function.full_path());
        if paths.iter().any(|other| other.0 == path && other.1 != full) {
            // `main::main` would mean nothing to a student.
            function.label = match (&*path, &*function.file) {
                ("main", "src/main.rs") if function.modules.is_empty() => path,
                ("main", file) if function.modules.is_empty() => {
                    format!("main ({})", short_name(file))
                }
                _ => full,
            };
        }
    }
}

/// The model's signature for the starter's `function`, which is in `text`.
fn model_signature(model: &Sources, file: &str, text: &str, function: &Placed) -> String {
    let (given, own) = (function.item.opening(text), model.get(file).unwrap_or_default());
    let outline = Outline::of(own);
    let alike =
        outline.functions().filter(|placed| placed.full_path(file) == function.full_path(file));
    // There may be several, as of `from`.
    let signatures = alike.map(|placed| placed.item.opening(own));
    signatures.min_by_key(|signature| *signature != given).unwrap_or(given)
}

/// It may if the model's is, if its work is to print, or if it makes a value of its type from nothing.
fn may_be_fixed(text: &str, function: &Placed, model_body: &str) -> bool {
    let signature = function.item.opening(text);
    let packed = signature.replace(' ', "");
    let makes = |name: &str| !name.is_empty() && packed.contains(&format!("()->{name}"));
    let is_a_constructor = makes("Self") || makes(function.owner());
    is_a_constructor
        || (source::prints(model_body) && !packed.contains("->"))
        || source::gives_a_fixed_answer(&signature, model_body)
}

fn body(text: &str, function: &Placed) -> String {
    source::one_line(&text[function.item.body.clone().unwrap_or_default()])
}

/// The bodies of the functions of `sources` that have the same path as `wanted`.
fn bodies_in(sources: &Sources, wanted: &Placed) -> Vec<String> {
    let of_file = |(_, text): (&str, &str)| -> Vec<String> {
        let outline = Outline::of(text);
        let alike = outline.functions().filter(|placed| placed.path() == wanted.path());
        alike.map(|placed| body(text, &placed)).collect()
    };
    sources.rust().flat_map(of_file).collect()
}

/// With no weights, a function counts by the root of its length: a longer one leaves more to choose.
fn parts(functions: &[Function], sizes: &[usize], weights: &BTreeMap<&str, f32>) -> Vec<Part> {
    let usual = weights.values().sum::<f32>() / weights.len().max(1) as f32;
    let mut parts: Vec<(String, Part)> = Vec::new();
    for (index, function) in functions.iter().enumerate() {
        let keys = [function.path(), function.owner.clone()];
        let listed = keys.iter().find_map(|key| Some((key.clone(), *weights.get(&**key)?)));
        let unlisted = if weights.is_empty() { (sizes[index] as f32).sqrt() } else { usual };
        let (key, share) = listed.unwrap_or((function.path(), unlisted));
        match parts.iter_mut().find(|(known, _)| *known == key) {
            Some((_, part)) => part.functions.push(index),
            None => parts.push((key, Part { functions: vec![index], share })),
        }
    }
    let total: f32 = parts.iter().map(|(_, part)| part.share).sum();
    parts.into_iter().map(|(_, part)| Part { share: part.share / total, ..part }).collect()
}

#[cfg(test)]
impl Interface {
    /// The interface of an assignment that has this model, and says nothing more.
    pub fn of_model(model: &Sources, provided: &[&str]) -> Self {
        let starter = super::starter::derive(model, model, provided, &BTreeMap::new(), false);
        let choices =
            FunctionSettings { provided: provided.to_vec(), ..FunctionSettings::default() };
        Self { edition: "2024".into(), ..find(model, starter, &choices) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_starters_tests_are_neither_asked_for_nor_provided() {
        let with_test = |body: &str| {
            let text = format!("pub fn one() -> u8 {{ {body} }}\n#[test] fn is_one() {{ one(); }}");
            Sources::from_iter([("src/lib.rs", text)])
        };
        let interface = find(&with_test("1"), with_test("todo!()"), &FunctionSettings::default());
        assert_eq!((interface.functions.len(), interface.provided.len()), (1, 0));
    }
}
