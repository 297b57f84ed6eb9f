//! Which definitions some others use, directly or not.

use std::collections::BTreeSet;

use super::modules::{self, Definition, Modules, Named};
use crate::source::{self, ItemKind, Token, TokenKind};

/// Places are those of [`Modules::definitions`].
pub struct Usage<'m, 'a> {
    modules: &'m Modules<'a>,
    uses: Vec<Uses<'a>>,
    /// Each `impl`. Nothing names one, so it is used when what it is for is.
    blocks: Vec<Block<'a>>,
}

/// What one definition names.
#[derive(Default)]
struct Uses<'a> {
    definitions: BTreeSet<usize>,
    /// The names after a `.` or a `::`.
    members: BTreeSet<&'a str>,
    /// Whether it names something that one of these modules does not have.
    is_broken: bool,
}

struct Block<'a> {
    place: usize,
    /// Its type and its trait, if they are defined here. Each may be defined under several `cfg`s.
    needs: Vec<Vec<usize>>,
    /// Of an `impl` that adds methods to another module's type, their names.
    methods: Option<Vec<&'a str>>,
    /// Whether it gives another module's type a trait such as `Add`, whose use cannot be seen.
    is_a_guess: bool,
}

impl<'m, 'a> Usage<'m, 'a> {
    pub fn of(modules: &'m Modules<'a>) -> Self {
        let definitions = modules.definitions.iter().enumerate();
        let blocks = definitions.filter(|(_, own)| own.item.kind == ItemKind::Impl);
        Self {
            modules,
            uses: modules.definitions.iter().map(|own| uses(modules, own)).collect(),
            blocks: blocks.map(|(place, own)| block(modules, place, own)).collect(),
        }
    }

    /// `starts`, and all that they may need.
    pub fn reached(&self, starts: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        self.search(starts, true)
    }

    /// `starts`, and all that they are seen to need.
    pub fn surely_reached(&self, starts: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        self.search(starts, false)
    }

    fn search(&self, starts: impl IntoIterator<Item = usize>, guesses: bool) -> BTreeSet<usize> {
        let (mut reached, mut members) = (BTreeSet::new(), BTreeSet::<&str>::new());
        let mut pending: Vec<usize> = starts.into_iter().collect();
        while !pending.is_empty() {
            while let Some(index) = pending.pop() {
                if reached.insert(index) {
                    pending.extend(&self.uses[index].definitions);
                    members.extend(&self.uses[index].members);
                }
            }
            let is_used = |block: &&Block| {
                let is_called =
                    |methods: &Vec<&str>| methods.iter().any(|one| members.contains(one));
                !reached.contains(&block.place)
                    && (guesses || !block.is_a_guess)
                    && !block.needs.is_empty()
                    && block.needs.iter().all(|any| any.iter().any(|one| reached.contains(one)))
                    && block.methods.as_ref().is_none_or(is_called)
            };
            pending.extend(self.blocks.iter().filter(is_used).map(|block| block.place));
        }
        reached
    }

    /// Whether a definition, or an import of its module, names something that is not there.
    pub fn is_broken(&self, index: usize) -> bool {
        let definitions = &self.modules.definitions;
        let is_its_import = |(other, own): &(usize, &Definition)| {
            *other == index
                || own.item.kind == ItemKind::Use && own.module == definitions[index].module
        };
        definitions
            .iter()
            .enumerate()
            .filter(is_its_import)
            .any(|(own, _)| self.uses[own].is_broken)
    }
}

fn uses<'a>(modules: &Modules<'a>, definition: &Definition<'a>) -> Uses<'a> {
    let (module, whole) = (definition.module, definition.whole());
    let (tokens, mut uses) = (source::code(whole), Uses::default());
    let mut all: BTreeSet<Vec<&str>> = BTreeSet::new();
    let imports: Vec<_> = source::written_uses(whole)
        .into_iter()
        .flat_map(|at| source::imports(&whole[at]))
        .collect();
    all.extend(imports.iter().map(modules::path_of));
    if definition.item.kind != ItemKind::Use {
        all.extend(paths(&tokens));
    }
    for path in &all {
        let found = modules.resolve(module, path);
        uses.is_broken |= found.is_empty() && leads_nowhere(modules, module, path);
        uses.definitions.extend(found.into_iter().filter_map(Named::definition));
    }
    let after = |mark: &'static str| {
        let pairs = tokens.windows(2).filter(move |pair| pair[0].text == mark);
        pairs.map(|pair| pair[1].text)
    };
    uses.members.extend(after(".").chain(after(":")));

    // A macro may be in scope with no import, and a trait is used through its methods.
    let macros = tokens.windows(2).filter(|pair| pair[1].text == "!").map(|pair| pair[0].text);
    let macros: BTreeSet<&str> = macros.collect();
    for (index, other) in modules.definitions.iter().enumerate() {
        let (name, members) = (&*other.item.name, &other.item.members);
        let is_used = match other.item.kind {
            ItemKind::Macro => macros.contains(name),
            ItemKind::Trait => {
                members.iter().any(|member| uses.members.contains(&*member.name))
                    && (modules.imports_unnamed(module, name)
                        || modules.resolve(module, &[name]).contains(&Named::Definition(index)))
            }
            // `impl_add!(Matrix);` is as good as an `impl`, beside the type.
            ItemKind::Other => {
                other.module == module && !other.is_for_tests && definition.item.is_a_type()
            }
            _ => false,
        };
        uses.definitions.extend(is_used.then_some(index));
    }
    uses
}

/// Whether `path` goes into a module that is known, and on to a name that it does not have.
fn leads_nowhere(modules: &Modules, module: usize, path: &[&str]) -> bool {
    (1..path.len()).any(|length| match modules.resolve(module, &path[..length])[..] {
        [Named::Module(inner)] => modules.lacks(inner, path[length]),
        _ => false,
    })
}

/// Each run of names that are parted by `::`. A string that is one name or path counts, as does a
/// name in braces, since `#[serde(with = "...")]` and `format!` read those.
fn paths<'a>(tokens: &[Token<'a>]) -> Vec<Vec<&'a str>> {
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let mut paths: Vec<Vec<&str>> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let before = |back: usize| text(index.wrapping_sub(back));
        let goes_on = before(1) == ":"
            && before(2) == ":"
            && index >= 3
            && paths.last().and_then(|path| path.last()) == Some(&before(3));
        let is_a_member = before(1) == "." && before(2) != ".";
        match token.kind {
            TokenKind::Word if goes_on => paths.last_mut().expect("it goes on").push(token.text),
            TokenKind::Word if !is_a_member && !["fn", "let"].contains(&before(1)) => {
                paths.push(vec![token.text]);
            }
            TokenKind::Literal => {
                let inside = token.text.trim_matches('"');
                paths.extend(inside.contains("::").then(|| inside.split("::").collect()));
                let captured =
                    inside.split('{').skip(1).flat_map(|rest| rest.split(['}', ':']).next());
                paths.extend(captured.map(|name| vec![name]));
            }
            _ => {}
        }
    }
    paths
}

fn block<'a>(modules: &'_ Modules<'a>, place: usize, definition: &Definition<'a>) -> Block<'a> {
    let (item, text) = (&definition.item, definition.text);
    let end = item.body.as_ref().map_or(item.whole.end, |body| body.start);
    let header = paths(&source::code(&text[item.head..end]));
    let named = |is_wanted: &dyn Fn(&str) -> bool| -> Vec<usize> {
        let wanted = header.iter().filter(|path| path.last().is_some_and(|last| is_wanted(last)));
        let found = wanted.flat_map(|path| modules.resolve(definition.module, path));
        found.filter_map(Named::definition).collect()
    };
    let its_type = named(&|name| name == item.name);
    let is_beside =
        its_type.iter().any(|&own| modules.definitions[own].module == definition.module);
    let its_trait = named(&|name| item.in_trait.as_deref() == Some(name));
    let is_a_guess = item.in_trait.is_some() && its_trait.is_empty() && !is_beside;
    let mut needs = vec![its_type, its_trait];
    if needs.iter().all(Vec::is_empty) {
        // As in `impl From<Score> for u32`.
        needs.push(named(&|_| true));
    }
    needs.retain(|any| !any.is_empty());
    let name = |member: &source::Item| {
        source::words(&text[member.head..member.whole.end]).find(|word| *word == member.name)
    };
    let adds_methods = item.in_trait.is_none() && !is_beside;
    Block {
        place,
        needs,
        is_a_guess,
        methods: adds_methods.then(|| item.members.iter().filter_map(name).collect()),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::common::sources::Sources;

    const OTHER: &str = "pub fn other() -> u8 { 1 }";

    /// Whether `src/own.rs` uses anything of `src/other.rs`.
    #[rstest]
    #[case::not_at_all("", "pub fn f(other: u8) -> u8 { other }", OTHER, false)]
    #[case::by_its_path("", "fn f() { crate::other::other(); }", OTHER, true)]
    #[case::renamed("", "use super::other::{self as o}; fn f() { o::other(); }", OTHER, true)]
    #[case::imported_in_a_body("", "fn f() { use crate::other::*; other(); }", OTHER, true)]
    #[case::as_in_2015("", "fn f() { ::other::other(); }", OTHER, true)]
    #[case::exported_again("pub use other::*;", "use crate::*; fn f() { other(); }", OTHER, true)]
    #[case::only_in_scope("pub use other::*;", "use crate::*; fn f() {}", OTHER, false)]
    #[case::through_given_code(
        "pub fn g() { other::other(); }",
        "fn f() { crate::g() }",
        OTHER,
        true
    )]
    #[case::beside_what_is_used(
        "pub struct Error; pub fn all() { other::other(); }",
        "fn f() -> crate::Error { todo!() }",
        OTHER,
        false
    )]
    #[case::same_name("", "fn other() {} fn f() { other() }", OTHER, false)]
    #[case::a_macro("", "fn f() { two!() }", "macro_rules! two { () => { 2 } }", true)]
    #[case::made_by_a_macro("", "fn f() { crate::other::two(); }", "make!(two);", true)]
    #[case::a_method(
        "",
        "pub struct A; fn f() { A.two() }",
        "impl crate::own::A { pub fn two(&self) {} }",
        true
    )]
    #[case::a_later_method(
        "",
        "pub struct A; fn f() { A.one() }",
        "impl crate::own::A { pub fn two(&self) {} }",
        false
    )]
    #[case::an_operator("", "pub struct A;", "use crate::own::A; impl Neg for A {}", true)]
    #[case::a_later_trait(
        "",
        "pub struct A; fn f() { A.len() }",
        "use crate::own::A; pub trait T { fn len(&self); } impl T for A { fn len(&self) {} }",
        false
    )]
    #[case::a_trait_in_scope(
        "",
        "use crate::other::*; fn f() { 1.two() }",
        "pub trait T { fn two(&self); } impl T for u8 { fn two(&self) {} }",
        true
    )]
    fn a_module_is_used_if_something_in_it_is(
        #[case] top: &str,
        #[case] own: &str,
        #[case] other: &str,
        #[case] is_used: bool,
    ) {
        let top = format!("pub mod own; pub mod other; {top}");
        let code: Sources = [("src/lib.rs", &*top), ("src/own.rs", own), ("src/other.rs", other)]
            .into_iter()
            .collect();
        let mut modules = Modules::new(&code, &|_| false);
        modules.add_crate("src/lib.rs", &[]);
        let file = |index: &usize| modules.modules[modules.definitions[*index].module].file;
        let starts = (0..modules.definitions.len()).filter(|index| file(index) == "src/own.rs");
        let reached = Usage::of(&modules).reached(starts);
        assert_eq!(reached.iter().any(|index| file(index) == "src/other.rs"), is_used);
    }

    #[test]
    fn modules_that_all_import_each_other_are_searched_once() {
        let globs: String = (0..20).map(|other| format!("use crate::m{other}::*;")).collect();
        let module = |own| format!("mod m{own} {{ {globs} pub fn f{own}() {{ f19(unknown) }} }}");
        let code = Sources::from_iter([("lib.rs", (0..20).map(module).collect::<String>())]);
        let mut modules = Modules::new(&code, &|_| false);
        modules.add_crate("lib.rs", &[]);
        let named = |name: &str| modules.select(|own, _| own.item.name == name);
        assert_eq!(Usage::of(&modules).reached(named("f0")), &named("f0") | &named("f19"));
    }
}
