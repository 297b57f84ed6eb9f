//! A file of `mistakes/`: a name, a hint, and a function as a student might wrongly write it.

use anyhow::{Context, Result, ensure};

use super::package::Package;
use super::settings::{Settings, names_mistake};
use crate::common::sources::Sources;
use crate::source::{self, Item, ItemKind, Outline, edit_in_place};

pub const FOLDER: &str = "mistakes";

pub struct KnownMistake {
    /// Its file's name, less `.rs`.
    pub form: String,
    /// The same for every form of one mistake.
    pub id: String,
    pub name: String,
    pub hint: String,
    /// The paths of the functions that it gets wrong.
    pub functions: Vec<String>,
    /// The model, with the mistake made in it.
    pub solution: Sources,
}

/// The code that mistakes are made in.
pub struct Solution<'a> {
    pub model: &'a Sources,
    pub given: &'a Sources,
    pub package: &'a Package,
}

/// `files` are those of the folder.
pub fn find(
    files: &Sources,
    solution: &Solution,
    settings: &Settings,
) -> Result<Vec<KnownMistake>> {
    for name in settings.entries().flat_map(|entry| &entry.catches) {
        if !files.rust().any(|(path, _)| names_mistake(name, path.trim_end_matches(".rs"))) {
            let problem = format!("\"{}\" matches no file of {FOLDER}/", name.get_ref());
            return Err(settings.refuse(name, problem));
        }
    }
    let read = |(path, text): (&str, &str)| {
        let form = path.trim_end_matches(".rs");
        let mistake = read(form, text, solution, settings.is_to_catch(form));
        mistake.with_context(|| format!("{FOLDER}/{path}"))
    };
    files.rust().map(read).collect()
}

/// One that students' tests are `to_catch` may lie in given code, and needs no hint.
fn read(form: &str, text: &str, of: &Solution, is_to_catch: bool) -> Result<KnownMistake> {
    let model: &Sources = &of.model.iter().chain(of.given.iter().filter(|_| is_to_catch)).collect();
    let text = text.trim_start();
    let mut heading = text.lines().filter_map(|line| line.strip_prefix("//!")).map(str::trim);
    let name = heading.next().unwrap_or(form).trim_end_matches('.').to_string();
    let hint = heading.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    ensure!(
        !name.is_empty() && (is_to_catch || !hint.is_empty()),
        "it must begin with `//!` lines: one with the mistake's name, and then a hint"
    );
    let code = source::without_headers(text);
    let outline = Outline::of(&code);
    let (mut solution, mut functions, mut additions) = (model.clone(), Vec::new(), String::new());
    let mut home = None;
    for item in &outline.items {
        let (owner, members) = match item.kind {
            ItemKind::Impl => (&*item.name, &item.members[..]),
            _ => ("", std::slice::from_ref(item)),
        };
        let file_of = |member: &Item| {
            let has_it = |(path, text): &(&str, &str)| {
                !of.package.is_a_file_of_tests(path)
                    && Outline::of(text).function(owner, &member.name).is_some()
            };
            model
                .rust()
                .find(has_it)
                .map(|(file, _)| file)
                .filter(|_| member.kind == ItemKind::Function)
        };
        let (wrong, helpers): (Vec<&Item>, Vec<&Item>) =
            members.iter().partition(|member| file_of(member).is_some());
        // Helpers go into the same `impl` as the first wrong function.
        let mut helpers: String =
            helpers.iter().map(|helper| &code[helper.whole.clone()]).collect();
        for &function in &wrong {
            let file = file_of(function).unwrap_or_default();
            let replacement =
                code[function.whole.clone()].to_string() + &std::mem::take(&mut helpers);
            let keeps_the_right_one =
                source::words(&code).any(|word| word == format!("right_{}", function.name));
            let text = solution.get(file).unwrap_or_default();
            solution
                .set(file, replace(text, owner, &function.name, replacement, keeps_the_right_one));
            functions.push(source::path_of(owner, &function.name));
            home.get_or_insert(file);
        }
        additions.extend(wrong.is_empty().then(|| format!("\n{}\n", &code[item.whole.clone()])));
    }
    let home = home.context("it has no function with the same name as one that students write")?;
    solution.set(home, solution.get(home).unwrap_or_default().to_string() + &additions);
    let id = form.split('.').next().unwrap_or_default().to_string();
    Ok(KnownMistake { form: form.to_string(), id, name, hint, functions, solution })
}

fn replace(
    text: &str,
    owner: &str,
    name: &str,
    wrong: String,
    keeps_the_right_one: bool,
) -> String {
    let outline = Outline::of(text);
    let Some(right) = outline.function(owner, name) else { return text.to_string() };
    let from_keyword = text[right.head..right.whole.end].split_once(&format!("fn {name}"));
    let kept = from_keyword
        .filter(|_| keeps_the_right_one)
        .map(|(_, rest)| format!("\nfn right_{name}{rest}"));
    edit_in_place(text, vec![(right.whole.clone(), wrong + &kept.unwrap_or_default())])
}
