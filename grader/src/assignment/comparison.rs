//! A file of `comparisons/`: inputs, and a call that is made with the model and with a submission.

use anyhow::{Context, Result, bail};

use crate::common::sources::Sources;
use crate::source::{self, ItemKind, Outline};

pub const FOLDER: &str = "comparisons";

/// The function whose name a comparison's own name stands for.
pub const USUAL_INPUTS: &str = "inputs";

pub struct Comparison {
    /// The file's name, less `.rs`.
    pub name: String,
    /// For each parameter of `observe`, whether it is a reference.
    pub borrows: Vec<bool>,
    /// The functions that draw inputs.
    pub input_sets: Vec<String>,
    /// `observe` with what it needs: all of the file that is ever linked with a submission.
    pub observer: String,
    /// The same with `summary`, for a test to paste.
    pub observer_and_summary: String,
    pub has_summary: bool,
    pub has_example: bool,
    pub has_diagnose: bool,
}

/// `files` are those of the folder. One with no `observe` is a module for the others to use.
pub fn find(files: &Sources) -> Result<Vec<Comparison>> {
    let mut found = Vec::new();
    for (path, text) in files.rust().filter(|(path, _)| !path.contains('/')) {
        let read = read(path.trim_end_matches(".rs"), text);
        found.extend(read.with_context(|| format!("{FOLDER}/{path}"))?);
    }
    Ok(found)
}

fn read(name: &str, text: &str) -> Result<Option<Comparison>> {
    if syn::parse_str::<syn::Ident>(name).is_err() {
        bail!("its name must be one that a Rust module can have");
    }
    let tree = match syn::parse_file(text) {
        Ok(tree) => tree,
        Err(error) => bail!("line {}: {error}", error.span().start().line),
    };
    let functions = || {
        tree.items.iter().filter_map(|item| match item {
            syn::Item::Fn(function) => Some(function),
            _ => None,
        })
    };
    let function = |name: &str| functions().find(|function| function.sig.ident == name);
    let Some(observe) = function("observe") else { return Ok(None) };
    let is_a_reference = |parameter: &syn::FnArg| matches!(parameter, syn::FnArg::Typed(typed) if matches!(*typed.ty, syn::Type::Reference(_)));
    let outline = Outline::of(text);
    let draws_inputs = |name: &String| {
        let signature = outline.function("", name).map(|item| item.opening(text));
        let signature: String = signature.unwrap_or_default().split_whitespace().collect();
        signature.contains("Random)->Vec<")
    };
    let takes_one = functions().filter(|function| function.sig.inputs.len() == 1);
    let is_offered = |function: &&syn::ItemFn| {
        matches!(function.vis, syn::Visibility::Public(_)) || function.sig.ident == USUAL_INPUTS
    };
    let names = takes_one.filter(is_offered).map(|function| function.sig.ident.to_string());
    let input_sets: Vec<String> = names.filter(draws_inputs).collect();
    if input_sets.is_empty() {
        bail!("it needs a function such as `pub fn inputs(random: &mut Random) -> Vec<u32>`");
    }
    Ok(Some(Comparison {
        name: name.to_string(),
        borrows: observe.sig.inputs.iter().map(is_a_reference).collect(),
        input_sets,
        observer: excerpt(text, &["observe"]),
        observer_and_summary: excerpt(text, &["observe", "summary"]),
        has_summary: function("summary").is_some(),
        has_example: function("example").is_some(),
        has_diagnose: function("diagnose").is_some(),
    }))
}

/// The named functions of a file, and the items and imports that they need, without `pub`.
fn excerpt(text: &str, roots: &[&str]) -> String {
    let outline = Outline::of(text);
    let whole = |item: &source::Item| &text[item.whole.clone()];
    let mut names: Vec<&str> = roots.to_vec();
    let is_wanted = |names: &[&str], item: &source::Item| {
        item.kind != ItemKind::Use && names.contains(&&*item.name)
    };
    for _ in 0..outline.items.len() {
        let wanted = outline.items.iter().filter(|item| is_wanted(&names, item));
        let more: Vec<&str> = wanted.flat_map(|item| free_names(whole(item))).collect();
        names.extend(more);
        names.sort_unstable();
        names.dedup();
    }

    let (uses, items): (Vec<_>, Vec<_>) =
        outline.items.iter().partition(|item| item.kind == ItemKind::Use);
    let all_names: Vec<&str> = items.iter().flat_map(|item| source::words(whole(item))).collect();
    let mut imports: Vec<_> = uses.iter().flat_map(|item| source::imports(whole(item))).collect();
    // A trait is imported for its methods, and may be named nowhere.
    imports.retain(|import| {
        !["grader", "crate", "super"].contains(&import.root())
            && (names.contains(&import.name()) || !all_names.contains(&import.name()))
    });
    let private = |item: &&source::Item| {
        let code = &text[item.head..item.whole.end];
        text[item.whole.start..item.head].to_string() + code.strip_prefix("pub ").unwrap_or(code)
    };
    let items = items.iter().filter(|item| is_wanted(&names, item)).map(private);
    let pieces = [source::use_lines(&imports).join("\n")].into_iter().chain(items);
    pieces.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// The names in some code that could be items of its file: no field or method, and no local.
fn free_names(text: &str) -> Vec<&str> {
    let tokens = source::code(text);
    let at = |index: Option<usize>| {
        index.and_then(|index| tokens.get(index)).map_or("", |token| token.text)
    };
    let is_declared = |index: &usize| {
        let has_a_type = at(Some(index + 1)) == ":" && at(Some(index + 2)) != ":";
        has_a_type || ["let", "for"].contains(&at(index.checked_sub(1)))
    };
    let locals: Vec<&str> =
        (0..tokens.len()).filter(is_declared).map(|index| tokens[index].text).collect();
    let is_free = |&index: &usize| {
        let is_a_member = at(index.checked_sub(1)) == "." && at(index.checked_sub(2)) != ".";
        let is_called = at(Some(index + 1)) == "(";
        let is_a_type = tokens[index].text.starts_with(char::is_uppercase);
        !is_a_member && (is_called || is_a_type || !locals.contains(&tokens[index].text))
    };
    (0..tokens.len()).filter(is_free).map(|index| tokens[index].text).collect()
}
