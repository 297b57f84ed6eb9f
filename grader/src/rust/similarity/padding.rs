//! Statements that do nothing, which a disguise adds to make a copy look different.

use std::collections::HashMap;
use std::ops::Range;

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Pat, Stmt};

/// Removing one unused variable can leave another unused.
const ROUNDS: usize = 3;

/// The text with spaces in place of unused variables and `if false` blocks, and its syntax tree.
pub fn remove(text: &str) -> Option<(String, syn::File)> {
    let mut text = text.to_string();
    for _ in 0..ROUNDS {
        let tree = syn::parse_file(&text).ok()?;
        let mut search = Search::default();
        search.visit_file(&tree);
        if search.found.is_empty() {
            return Some((text, tree));
        }
        for range in search.found {
            text.get(range.clone())?;
            text.replace_range(range.clone(), &" ".repeat(range.len()));
        }
    }
    syn::parse_file(&text).ok().map(|tree| (text, tree))
}

/// Walks a file for the places of statements that do nothing.
#[derive(Default)]
struct Search {
    found: Vec<Range<usize>>,
}

impl Visit<'_> for Search {
    fn visit_block(&mut self, block: &syn::Block) {
        let mut mentions = Mentions::default();
        mentions.visit_block(block);
        for statement in &block.stmts {
            if mentions.does_nothing(statement) {
                self.found.push(statement.span().byte_range());
            } else {
                visit::visit_stmt(self, statement);
            }
        }
    }
}

/// How often each name is written in a block.
#[derive(Default)]
struct Mentions(HashMap<String, usize>);

impl Mentions {
    fn does_nothing(&self, statement: &Stmt) -> bool {
        match statement {
            Stmt::Local(local) => {
                let pattern =
                    if let Pat::Type(typed) = &local.pat { &typed.pat } else { &local.pat };
                matches!(pattern, Pat::Ident(name) if self.0[&name.ident.to_string()] == 1)
            }
            Stmt::Expr(Expr::If(choice), _) => {
                choice.else_branch.is_none() && is_false(&choice.cond)
            }
            Stmt::Expr(Expr::While(repeat), _) => is_false(&repeat.cond),
            _ => false,
        }
    }
}

impl Visit<'_> for Mentions {
    fn visit_ident(&mut self, name: &syn::Ident) {
        *self.0.entry(name.to_string()).or_default() += 1;
    }

    /// A macro's words count, even those in a format string.
    fn visit_macro(&mut self, used: &syn::Macro) {
        let text = used.tokens.to_string();
        for word in text.split(|mark: char| !mark.is_alphanumeric() && mark != '_') {
            *self.0.entry(word.to_string()).or_default() += 1;
        }
    }
}

fn is_false(test: &Expr) -> bool {
    matches!(test, Expr::Lit(syn::ExprLit { lit: syn::Lit::Bool(truth), .. }) if !truth.value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_does_nothing_goes_and_every_place_is_kept() {
        let text = "fn f(é: u8) { let a = é; let b: u8 = a; let c = 1; if false { g() } println!(\"{c}\"); }";
        let (left, _) = remove(text).unwrap();
        assert_eq!(left.len(), text.len());
        let words: Vec<&str> = left.split_whitespace().collect();
        assert_eq!(words.join(" "), "fn f(é: u8) { let c = 1; println!(\"{c}\"); }");
    }
}
