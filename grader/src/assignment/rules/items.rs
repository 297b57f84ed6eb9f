//! Public items, fields and signatures, each compared with the starter's.

use syn::spanned::Spanned;
use syn::{FnArg, ImplItem, Item, ReceiverKind, ReturnType, Visibility};

use super::super::handout::STARTER;
use super::types::Types;
use crate::inspect::{Finding, Parsed, Rule, impls, last_name, line, owner};

pub fn changes(parsed: &Parsed, types: &Types) -> Vec<Finding> {
    let starter = syn::parse_file(&STARTER[parsed.file]).expect("the starter parses");
    let mut check = Check { parsed, types, starter: &starter, findings: Vec::new() };
    parsed.tree.items.iter().for_each(|item| check.item(item));
    for block in impls(&parsed.tree) {
        let owner = types.spell(&block.self_ty, "");
        if ["Tile", "Scrabble"].contains(&owner.as_str()) {
            block.items.iter().for_each(|member| check.member(block, &owner, member));
        }
    }
    check.findings
}

struct Check<'a> {
    parsed: &'a Parsed,
    types: &'a Types<'a>,
    starter: &'a syn::File,
    findings: Vec<Finding>,
}

/// `pub(crate)` adds nothing that a user of the library could see.
fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

impl Check<'_> {
    fn report(&mut self, rule: Rule, line: usize, message: String) {
        self.findings.push(Finding::new(rule, self.parsed.file, line, message));
    }

    fn extra(&mut self, visibility: &Visibility, name: &syn::Ident) {
        if is_public(visibility) {
            let message =
                format!("`{name}` is public, but is no part of the interface: remove `pub`.");
            self.report(Rule::ExtraPublicItem, line(name), message);
        }
    }

    fn item(&mut self, item: &Item) {
        match item {
            Item::Struct(own) if own.ident == self.parsed.file.owner() => self.structure(own),
            Item::Struct(item) => self.extra(&item.vis, &item.ident),
            // Where a brace is missing, methods can look like free functions.
            Item::Fn(_) if !self.parsed.is_whole => {}
            Item::Fn(item) => self.extra(&item.vis, &item.sig.ident),
            Item::Const(item) => self.extra(&item.vis, &item.ident),
            Item::Static(item) => self.extra(&item.vis, &item.ident),
            Item::Enum(item) => self.extra(&item.vis, &item.ident),
            Item::Union(item) => self.extra(&item.vis, &item.ident),
            Item::Trait(item) => self.extra(&item.vis, &item.ident),
            Item::Type(item) => self.extra(&item.vis, &item.ident),
            Item::Mod(item) => self.extra(&item.vis, &item.ident),
            Item::Use(item) if is_public(&item.vis) => {
                let message = "This `use` is public, which adds to the interface: remove `pub`.";
                self.report(
                    Rule::ExtraPublicItem,
                    item.use_token.span.start().line,
                    message.to_string(),
                );
            }
            Item::Macro(item)
                if item.attrs.iter().any(|attribute| attribute.path().is_ident("macro_export")) =>
            {
                let message =
                    "This macro is public, which adds to the interface: remove `#[macro_export]`.";
                self.report(Rule::ExtraPublicItem, item.span().start().line, message.to_string());
            }
            _ => {}
        }
    }

    fn structure(&mut self, own: &syn::ItemStruct) {
        let given = self
            .starter
            .items
            .iter()
            .find_map(|item| if let Item::Struct(given) = item { Some(given) } else { None });
        let given = given.expect("the starter has its struct");
        let field = given.fields.iter().next().expect("the struct has its field");
        let name = own.ident.to_string();
        let wanted_type = Types::default().spell(&field.ty, &name);
        let wanted = format!("{}: {wanted_type}", field.ident.as_ref().expect("it is named"));

        if !is_public(&own.vis) {
            self.report(
                Rule::ChangedSignature,
                line(&own.ident),
                format!("`{name}` must stay `pub`."),
            );
        }
        for found in &own.fields {
            let fault = if found.ident != field.ident {
                "This field is not the assignment's"
            } else if !matches!(found.vis, Visibility::Inherited) {
                "This field must stay private"
            } else if self.types.spell(&found.ty, &name) != wanted_type {
                "This field's type was changed"
            } else {
                continue;
            };
            let at = found.ident.as_ref().map_or(line(&own.ident), line);
            self.report(
                Rule::ChangedField,
                at,
                format!("{fault}: `{name}` must have just `{wanted}`."),
            );
        }
        if own.fields.is_empty() {
            self.report(
                Rule::ChangedField,
                line(&own.ident),
                format!("`{name}` must have the field `{wanted}`."),
            );
        }

        let by_hand = impls(&self.parsed.tree).into_iter().filter(|block| owner(block) == name);
        let mut has = derives(own);
        has.extend(by_hand.filter_map(|block| Some(last_name(&block.trait_.as_ref()?.0))));
        for lost in derives(given).iter().filter(|needed| !has.contains(needed)) {
            let message = format!("`{name}` must derive `{lost}`, as it does in the handout.");
            self.report(Rule::ChangedSignature, line(&own.ident), message);
        }
    }

    fn member(&mut self, block: &syn::ItemImpl, owner_name: &str, member: &ImplItem) {
        let function = match member {
            ImplItem::Fn(function) => function,
            ImplItem::Const(constant) => return self.extra(&constant.vis, &constant.ident),
            _ => return,
        };
        // `PartialEq<str>` is another trait than `PartialEq`.
        let in_trait = |block: &syn::ItemImpl| {
            let path = &block.trait_.as_ref()?.0;
            Some((last_name(path), path.segments.last()?.arguments.is_none()))
        };
        let alike = impls(self.starter)
            .into_iter()
            .filter(|given| owner(given) == owner_name && in_trait(given) == in_trait(block));
        let given = alike.flat_map(|given| &given.items).find_map(|given| match given {
            ImplItem::Fn(given) if given.sig.ident == function.sig.ident => Some(given),
            _ => None,
        });
        let Some(given) = given else { return self.extra(&function.vis, &function.sig.ident) };

        if !is_public(&given.vis) {
            self.extra(&function.vis, &function.sig.ident);
        }
        let is_hidden = is_public(&given.vis) && !is_public(&function.vis);
        if is_hidden
            || shape(&function.sig, self.types, owner_name)
                != shape(&given.sig, &Types::default(), owner_name)
        {
            let wanted = STARTER[self.parsed.file]
                .lines()
                .nth(line(&given.sig.ident) - 1)
                .unwrap_or_default();
            let message = format!(
                "The signature was changed: it must be `{}`.",
                wanted.trim_matches([' ', '{'])
            );
            self.report(Rule::ChangedSignature, line(&function.sig.ident), message);
        }
    }
}

fn derives(structure: &syn::ItemStruct) -> Vec<String> {
    let mut names = Vec::new();
    for attribute in structure.attrs.iter().filter(|attribute| attribute.path().is_ident("derive"))
    {
        let _ = attribute.parse_nested_meta(|derived| {
            names.push(last_name(&derived.path));
            Ok(())
        });
    }
    names
}

/// What a caller sees of a signature: not `const`, nor lifetimes, nor the parameters' names.
fn shape(signature: &syn::Signature, types: &Types, owner: &str) -> (Vec<String>, String, bool) {
    let parameter = |parameter: &FnArg| match parameter {
        FnArg::Typed(typed) => types.spell(&typed.ty, owner),
        FnArg::Receiver(receiver) => match &receiver.kind {
            ReceiverKind::Reference(_, _, None) => format!("self: &{owner}"),
            ReceiverKind::Typed(_, written) => format!("self: {}", types.spell(written, owner)),
            _ => "self".to_string(),
        },
    };
    let returned = match &signature.output {
        ReturnType::Type(_, written) => types.spell(written, owner),
        ReturnType::Default => String::new(),
    };
    let is_plain =
        signature.asyncness.is_none() && matches!(signature.safety, syn::Safety::Default);
    (signature.inputs.iter().map(parameter).collect(), returned, is_plain)
}
