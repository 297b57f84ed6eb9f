//! `use` declarations, taken apart into single imports and put together again.

use std::collections::BTreeMap;

use syn::UseTree;

use super::tokens::code;

/// Anything longer is not parsed, so that no nesting can overflow the parser's stack.
const MOST_TOKENS: usize = 500;

/// One name, or one `*`, that a `use` brings in.
#[derive(Debug, Clone, PartialEq)]
pub struct Import {
    /// The modules that lead to it.
    pub from: Vec<String>,
    /// As it is written in a list: `Tree`, `Tree as Map` or `*`.
    pub leaf: String,
}

impl Import {
    /// What it is called where it is imported.
    pub fn name(&self) -> &str {
        match self.leaf.rsplit(' ').next().unwrap_or_default() {
            "self" => self.from.last().map_or("", String::as_str),
            name => name,
        }
    }

    /// The crate that it comes from, or `crate`, `self` or `super`.
    pub fn root(&self) -> &str {
        self.from
            .first()
            .map_or_else(|| self.leaf.split(' ').next().unwrap_or_default(), String::as_str)
    }
}

/// The imports of one `use` item. There are none if it does not parse.
pub fn imports(item: &str) -> Vec<Import> {
    let mut found = Vec::new();
    if code(item).len() <= MOST_TOKENS
        && let Ok(item) = syn::parse_str::<syn::ItemUse>(item)
    {
        flatten(&item.tree, &[], &mut found);
    }
    found
}

fn flatten(tree: &UseTree, from: &[String], found: &mut Vec<Import>) {
    let leaf = match tree {
        UseTree::Path(path) => {
            return flatten(&path.tree, &[from, &[path.ident.to_string()]].concat(), found);
        }
        UseTree::Group(group) => {
            return group.items.iter().for_each(|tree| flatten(tree, from, found));
        }
        UseTree::Name(name) => name.ident.to_string(),
        UseTree::Rename(rename) => format!("{} as {}", rename.ident, rename.rename),
        UseTree::Glob(_) => "*".to_string(),
    };
    found.push(Import { from: from.to_vec(), leaf });
}

/// A `use` for each module that `imports` come from.
pub fn use_lines<'a>(imports: impl IntoIterator<Item = &'a Import>) -> Vec<String> {
    let mut by_module: BTreeMap<&[String], Vec<&str>> = BTreeMap::new();
    for import in imports {
        by_module.entry(&import.from).or_default().push(&import.leaf);
    }
    let line = |(from, leaves): (&[String], Vec<&str>)| {
        let path: String = from.iter().map(|module| format!("{module}::")).collect();
        match leaves[..] {
            [only] if !only.starts_with("self") => format!("use {path}{only};"),
            _ => format!("use {path}{{{}}};", leaves.join(", ")),
        }
    };
    by_module.into_iter().map(line).collect()
}
