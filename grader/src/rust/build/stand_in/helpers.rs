//! What must come from the model with a stand-in: the helpers and imports that its code names.
//! Names may bring along too much, which does no harm, since rustc decides what each one means.

use std::collections::{BTreeSet, HashSet};

use super::OF_THE_MODEL;
use super::scope::Scope;
use crate::assignment::Assignment;
use crate::source::{self, Import, Item, ItemKind, Outline, Placed, TokenKind};

/// Tells the items of the model that each student has for themselves from its helpers.
pub struct Ownership<'a> {
    pub assignment: &'a Assignment,
    about: &'a [String],
    /// The full paths of the starter's items, less the functions that came written.
    in_starter: HashSet<String>,
}

impl<'a> Ownership<'a> {
    pub fn new(assignment: &'a Assignment, about: &'a [String]) -> Self {
        let (interface, mut in_starter) = (&assignment.interface, HashSet::new());
        for (file, text) in interface.starter.rust() {
            let outline = Outline::of(text);
            let all = outline.all();
            let items = all
                .iter()
                .filter(|placed| !matches!(placed.item.kind, ItemKind::Use | ItemKind::Module));
            in_starter.extend(items.map(|placed| placed.full_path(file)));
        }
        for function in &interface.provided {
            in_starter.remove(&function.full_path());
        }
        Self { assignment, about, in_starter }
    }

    pub fn is_the_students(&self, file: &str, placed: &Placed) -> bool {
        self.has(file, &placed.module_names(), &placed.path())
    }

    fn has(&self, file: &str, inline: &[String], path: &str) -> bool {
        self.in_starter.contains(&source::full_path(file, inline, path))
            || self.is_fixed(file, inline, path)
    }

    /// Whether it is in a file that is given, or some test is about it.
    fn is_fixed(&self, file: &str, inline: &[String], path: &str) -> bool {
        let full = source::full_path(file, inline, path);
        self.assignment.model.get(file).is_none()
            || self.about.iter().any(|about| about == path || *about == full)
    }
}

/// Something in one of the model's modules that may have to come along.
pub enum Helper<'m> {
    Import(&'m Item, Import),
    /// A function, a constant, a type or a macro, or the call of a macro that makes statics.
    Free(&'m Item),
    /// A function or a constant of a type, with its `impl`.
    Member(&'m Item, &'m Item),
    OfATrait(&'m Item),
}

/// The helpers that some code needs, each with the place of its module.
pub struct Chosen<'m> {
    pub helpers: Vec<(usize, Helper<'m>)>,
    /// The places of the modules that this code can name.
    pub modules: BTreeSet<usize>,
}

/// The names in the code that is chosen so far.
#[derive(Default)]
struct Names {
    all: HashSet<String>,
    /// Those that do not follow a dot.
    free: HashSet<String>,
    /// Those that may be of modules.
    leading: HashSet<String>,
    /// Those of the helpers that are types or traits.
    types: HashSet<String>,
}

impl Names {
    fn read(&mut self, text: &str) {
        let tokens = source::code(text);
        let near = |index: usize| tokens.get(index).map_or("", |token| token.text);
        let mut is_in_an_import = false;
        for (index, token) in tokens.iter().enumerate() {
            is_in_an_import = token.text == "use" || (is_in_an_import && token.text != ";");
            let name = || token.text.to_string();
            match token.kind {
                TokenKind::Word => {
                    let back = |steps: usize| near(index.wrapping_sub(steps));
                    let is_leading =
                        is_in_an_import || (near(index + 1), near(index + 2)) == (":", ":");
                    self.all.insert(name());
                    self.free.extend((back(1) != "." || back(2) == ".").then(name));
                    self.leading.extend(is_leading.then(name));
                }
                // As in `format!("{LIMIT}")`.
                TokenKind::Literal => {
                    let places = token.text.split('{').skip(1);
                    let inside = places.filter_map(|rest| Some(rest.split_once('}')?.0));
                    self.free.extend(inside.flat_map(source::words).map(String::from));
                }
                _ => {}
            }
        }
    }
}

/// `starts` are pieces of the `model`'s code, each with the place of its module. `theirs` are the
/// student's modules.
pub fn choose<'m>(
    ownership: &Ownership,
    model: &'m [Scope],
    theirs: &[Scope],
    starts: &[(usize, &str)],
) -> Chosen<'m> {
    let of_module = |(index, module): (usize, &'m Scope)| {
        candidates(ownership, module, theirs).into_iter().map(move |helper| (index, helper))
    };
    let mut left: Vec<_> = model.iter().enumerate().flat_map(of_module).collect();
    let items = || model.iter().flat_map(|module| &module.items);
    let defined: HashSet<&str> =
        items().filter(|item| item.kind != ItemKind::Use).map(|item| &*item.name).collect();
    let (mut names, mut helpers) = (Names::default(), Vec::new());
    starts.iter().for_each(|(_, text)| names.read(text));
    loop {
        // A trait is used without being named.
        let is_used = |item: &&Item| {
            item.kind == ItemKind::Trait
                && item.members.iter().any(|member| names.all.contains(&member.name))
        };
        let traits: Vec<String> = items().filter(is_used).map(|item| item.name.clone()).collect();
        names.free.extend(traits);

        let homes = starts.iter().map(|(index, _)| *index);
        let homes = homes.chain(helpers.iter().map(|(index, _)| *index));
        let modules = within_reach(model, &names, homes);
        let (needed, rest): (Vec<_>, Vec<_>) = left.into_iter().partition(|(index, helper)| {
            is_needed(helper, model[*index].text, modules.contains(index), &names, &defined)
        });
        if needed.is_empty() {
            return Chosen { helpers, modules };
        }
        for (index, helper) in &needed {
            let text = model[*index].text;
            match helper {
                Helper::Import(_, import) => names.read(&source::use_lines([import]).concat()),
                Helper::Free(item) | Helper::OfATrait(item) => {
                    names.types.extend(item.is_a_type().then(|| item.name.clone()));
                    names.read(&text[item.whole.clone()]);
                }
                Helper::Member(block, item) => {
                    names.read(&block.opening(text));
                    names.read(&text[item.whole.clone()]);
                }
            }
        }
        helpers.extend(needed);
        left = rest;
    }
}

/// The modules at `homes`, those that are named, and all that these lie in.
fn within_reach(
    model: &[Scope],
    names: &Names,
    homes: impl Iterator<Item = usize>,
) -> BTreeSet<usize> {
    let is_named =
        |module: &&Scope| module.path.last().is_some_and(|name| names.leading.contains(name));
    let inner: Vec<&Scope> =
        homes.map(|index| &model[index]).chain(model.iter().filter(is_named)).collect();
    let holds_one =
        |&index: &usize| inner.iter().any(|one| one.path.starts_with(&model[index].path));
    (0..model.len()).filter(holds_one).collect()
}

/// `defined` holds the names of all the model's items.
fn is_needed(
    helper: &Helper,
    text: &str,
    is_within_reach: bool,
    names: &Names,
    defined: &HashSet<&str>,
) -> bool {
    match helper {
        Helper::Import(_, import) => {
            let name = import.name();
            let may_be_a_trait = name.starts_with(char::is_uppercase) && !defined.contains(name);
            is_within_reach
                && (["*", "_"].contains(&name) || may_be_a_trait || names.free.contains(name))
        }
        Helper::Free(item) => {
            (is_within_reach || item.kind == ItemKind::Macro)
                && names_of(text, item).iter().any(|name| names.free.contains(*name))
        }
        Helper::Member(block, item) => {
            names.all.contains(&item.name)
                && (item.name.contains(OF_THE_MODEL) || names.types.contains(&block.name))
        }
        Helper::OfATrait(block) => {
            is_within_reach
                && source::words(&block.opening(text)).any(|word| names.types.contains(word))
        }
    }
}

/// What an item defines. For the call of a macro, only statics are known, as of `thread_local!`.
pub fn names_of<'t>(text: &'t str, item: &'t Item) -> Vec<&'t str> {
    if item.kind != ItemKind::Other {
        return vec![&item.name];
    }
    let words: Vec<&str> = source::words(&text[item.whole.clone()]).collect();
    let statics = words.windows(2).filter(|pair| ["static", "ref"].contains(&pair[0]));
    statics.map(|pair| pair[1]).filter(|name| *name != "ref").collect()
}

fn candidates<'m>(ownership: &Ownership, module: &'m Scope, theirs: &[Scope]) -> Vec<Helper<'m>> {
    let (file, text) = (module.file, module.text);
    let twin = theirs.iter().find(|own| own.path == module.path);
    let defines = |own: &Scope, owner: &str, name: &str| match owner {
        "" => own.items.iter().any(|item| item.name == name && item.kind != ItemKind::Use),
        _ => own.items.iter().any(|block| {
            block.name == owner && block.members.iter().any(|member| member.name == name)
        }),
    };
    let is_a_helper = |owner: &str, item: &Item| {
        let path = source::path_of(owner, &item.name);
        let is_asked_for = ownership.has(file, &module.inline, &path);
        match twin {
            _ if ownership.is_fixed(file, &module.inline, &path) => false,
            // The sheet may ask for a public type that the starter lacks.
            Some(twin) if item.is_a_type() && text[item.head..].starts_with("pub ") => {
                !is_asked_for && !defines(twin, owner, &item.name)
            }
            Some(_) => !is_asked_for,
            // Students need not have the model's modules, and may have put their items elsewhere.
            None => !is_asked_for || !theirs.iter().any(|own| defines(own, owner, &item.name)),
        }
    };
    let is_given = |item: &Item| {
        let starter = ownership.assignment.interface.starter.get(file).unwrap_or_default();
        twin.is_some()
            && source::one_line(starter).contains(&source::one_line(&text[item.whole.clone()]))
    };
    let mut found = Vec::new();
    for item in module.items.iter().filter(|_| ownership.assignment.model.get(file).is_some()) {
        match item.kind {
            ItemKind::Module => {}
            ItemKind::Use => {
                let imports = source::imports(&text[item.whole.clone()]);
                found.extend(imports.into_iter().map(|import| Helper::Import(item, import)));
            }
            ItemKind::Impl if item.in_trait.is_some() => found.push(Helper::OfATrait(item)),
            ItemKind::Impl => {
                let members = item.members.iter().filter(|member| is_a_helper(&item.name, member));
                found.extend(members.map(|member| Helper::Member(item, member)));
            }
            ItemKind::Other => found.extend((!is_given(item)).then_some(Helper::Free(item))),
            _ => found.extend(is_a_helper("", item).then_some(Helper::Free(item))),
        }
    }
    found
}
