//! The insides of one public item, compared with the starter's: fields, variants and signatures.

use syn::spanned::Spanned;
use syn::{ImplItem, Item, TraitItem, Visibility};

use super::types::{Scope, field_name};
use crate::evidence::{Finding, Rule};
use crate::rust::inspect::parsed::{last_name, line};
use crate::source::one_line;

/// Gathers the findings in one file.
pub struct Reporter<'a> {
    pub path: &'a str,
    pub findings: Vec<Finding>,
}

impl Reporter<'_> {
    pub fn add(&mut self, rule: Rule, line: usize, message: impl AsRef<str>) {
        self.findings.push(Finding::new(rule, self.path, line, message));
    }

    /// Reports an item that the starter does not make public, if the student does.
    pub fn extra(&mut self, visibility: &Visibility, name: &syn::Ident) {
        if is_public(visibility) {
            let message =
                format!("`{name}` is public, but is no part of the interface: remove `pub`.");
            self.add(Rule::ExtraPublicItem, line(name), message);
        }
    }

    fn changed_signature(&mut self, name: &syn::Ident, is_public: bool, given: &syn::Signature) {
        let wanted = format!("{}{}", if is_public { "pub " } else { "" }, written(given));
        let message = format!("The signature was changed: it must be `{wanted}`.");
        self.add(Rule::ChangedSignature, line(name), message);
    }

    fn changed_type(&mut self, name: &syn::Ident, given: &syn::Type) {
        let message = format!("The type of `{name}` was changed: it must be `{}`.", written(given));
        self.add(Rule::ChangedSignature, line(name), message);
    }
}

/// `pub(crate)` adds nothing that a user of the library could see.
pub fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

/// A piece of the starter as it is written, on one line.
fn written(piece: &impl Spanned) -> String {
    let text = one_line(&piece.span().source_text().unwrap_or_default());
    text.replace("( ", "(").replace(", )", ")").trim_end_matches(',').to_string()
}

/// The student's scope, and then the starter's.
type Scopes<'a> = [Scope<'a>; 2];

fn is_same_type([scope, given_scope]: &Scopes, own: &syn::Type, given: &syn::Type) -> bool {
    scope.shape(own).matches(&given_scope.shape(given))
}

fn is_same_signature(scopes: &Scopes, own: &syn::Signature, given: &syn::Signature) -> bool {
    scopes[0].signature(own).matches(&scopes[1].signature(given))
}

/// Compares two items of the same kind and name, of which `given` is the starter's and public.
pub fn compare(own: &Item, given: &Item, scopes: Scopes, report: &mut Reporter) {
    let inside = |name, own, given| [scopes[0].in_type(name, own), scopes[1].in_type(name, given)];
    match (own, given) {
        (Item::Struct(own), Item::Struct(given)) => {
            fields(own, given, &inside(&own.ident, &own.generics, &given.generics), report);
        }
        (Item::Enum(own), Item::Enum(given)) => {
            variants(own, given, &inside(&own.ident, &own.generics, &given.generics), report);
        }
        (Item::Trait(own), Item::Trait(given)) => {
            trait_methods(own, given, &inside(&own.ident, &own.generics, &given.generics), report);
        }
        (Item::Fn(own), Item::Fn(given))
            if !is_public(&own.vis) || !is_same_signature(&scopes, &own.sig, &given.sig) =>
        {
            report.changed_signature(&own.sig.ident, true, &given.sig);
        }
        (Item::Type(own), Item::Type(given)) => {
            let scopes = inside(&own.ident, &own.generics, &given.generics);
            if !is_a_placeholder(&given.ty) && !is_same_type(&scopes, &own.ty, &given.ty) {
                report.changed_type(&own.ident, &given.ty);
            }
        }
        (Item::Const(own), Item::Const(given)) if !is_same_type(&scopes, &own.ty, &given.ty) => {
            report.changed_type(&own.ident, &given.ty);
        }
        (Item::Static(own), Item::Static(given)) if !is_same_type(&scopes, &own.ty, &given.ty) => {
            report.changed_type(&own.ident, &given.ty);
        }
        _ => {}
    }
}

/// `()` and `PhantomData` hold nothing. A starter has them only so that it compiles.
fn is_a_placeholder(written: &syn::Type) -> bool {
    match written {
        syn::Type::Tuple(tuple) => tuple.elems.is_empty(),
        syn::Type::Path(path) => last_name(&path.path) == "PhantomData",
        _ => false,
    }
}

/// A struct that holds nothing in the starter is the student's to fill.
fn fields(own: &syn::ItemStruct, given: &syn::ItemStruct, scopes: &Scopes, report: &mut Reporter) {
    if given.fields.iter().all(|field| is_a_placeholder(&field.ty)) {
        return;
    }
    let name = &own.ident;
    let describe = |field: &syn::Field| match &field.ident {
        Some(name) => format!("{name}: {}", written(&field.ty)),
        None => written(&field.ty),
    };
    let wanted = given.fields.iter().map(describe).collect::<Vec<_>>().join(", ");
    let (own_fields, given_fields) = (by_name(&own.fields), by_name(&given.fields));

    let mut has_a_new_field = false;
    for (field_name, field) in &own_fields {
        let given = given_fields.iter().find(|(name, _)| name == field_name);
        has_a_new_field |= given.is_none();
        let is_private = |field: &syn::Field| matches!(field.vis, Visibility::Inherited);
        let fault = match given.map(|&(_, given)| given) {
            None => "This field is not the assignment's",
            Some(given) if is_public(&given.vis) && !is_public(&field.vis) => {
                "This field must stay `pub`"
            }
            Some(given) if is_private(given) && !is_private(field) => {
                "This field must stay private"
            }
            Some(given) if !is_public(&given.vis) && is_public(&field.vis) => {
                "This field must not be `pub`"
            }
            Some(given) if !is_same_type(scopes, &field.ty, &given.ty) => {
                "This field's type was changed"
            }
            Some(_) => continue,
        };
        let message = format!("{fault}: `{name}` must have just `{wanted}`.");
        report.add(Rule::ChangedField, line(field.ident.as_ref().unwrap_or(name)), message);
    }
    // A renamed field is one fault, and has been reported.
    for (field_name, field) in given_fields.iter().filter(|_| !has_a_new_field) {
        if own_fields.iter().all(|(name, _)| name != field_name) {
            let message = format!("`{name}` must have the field `{}`.", describe(field));
            report.add(Rule::ChangedField, line(name), message);
        }
    }
}

fn by_name(fields: &syn::Fields) -> Vec<(String, &syn::Field)> {
    fields.members().map(|member| field_name(&member)).zip(fields).collect()
}

/// An enum that has no variants in the starter is the student's to fill.
fn variants(own: &syn::ItemEnum, given: &syn::ItemEnum, scopes: &Scopes, report: &mut Reporter) {
    let name = &own.ident;
    for variant in own.variants.iter().filter(|_| !given.variants.is_empty()) {
        let message = match given.variants.iter().find(|given| given.ident == variant.ident) {
            None => format!("`{name}` has no variant `{}` in the handout.", variant.ident),
            Some(given)
                if !scopes[0].fields(&variant.fields).matches(&scopes[1].fields(&given.fields)) =>
            {
                format!("This variant was changed: it must be `{}`.", written(given))
            }
            Some(_) => continue,
        };
        report.add(Rule::ChangedField, line(&variant.ident), message);
    }
    for given in &given.variants {
        if own.variants.iter().all(|variant| variant.ident != given.ident) {
            let message = format!("`{name}` must have the variant `{}`.", given.ident);
            report.add(Rule::ChangedField, line(name), message);
        }
    }
}

/// A trait that is empty in the starter is the student's to fill.
fn trait_methods(
    own: &syn::ItemTrait,
    given: &syn::ItemTrait,
    scopes: &Scopes,
    report: &mut Reporter,
) {
    fn signatures(item: &syn::ItemTrait) -> impl Iterator<Item = &syn::Signature> {
        item.items.iter().filter_map(|member| match member {
            TraitItem::Fn(method) => Some(&method.sig),
            _ => None,
        })
    }
    for method in signatures(own).filter(|_| !given.items.is_empty()) {
        let name = &method.ident;
        match signatures(given).find(|given| given.ident == *name) {
            Some(given) if is_same_signature(scopes, method, given) => {}
            Some(given) => report.changed_signature(name, false, given),
            None => {
                let message = format!(
                    "`{name}` adds to the public trait `{}`: make it a private function.",
                    own.ident
                );
                report.add(Rule::ExtraPublicItem, line(name), message);
            }
        }
    }
}

/// A type must keep each trait that it derives in the starter, unless that is one of `by_hand`.
pub fn derives(
    own: &Item,
    given: &Item,
    name: &syn::Ident,
    by_hand: &[String],
    report: &mut Reporter,
) {
    // A list that does not parse is for the compiler to report.
    let Some(own) = derived(own) else { return };
    let has = [&own, by_hand].concat();
    for lost in derived(given).iter().flatten().filter(|needed| !has.contains(needed)) {
        let message = format!("`{name}` must derive `{lost}`, as it does in the handout.");
        report.add(Rule::ChangedSignature, line(name), message);
    }
}

fn derived(item: &Item) -> Option<Vec<String>> {
    let attributes = match item {
        Item::Struct(item) => &item.attrs[..],
        Item::Enum(item) => &item.attrs[..],
        _ => &[],
    };
    let mut names = Vec::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("derive")) {
        let parsed = attribute.parse_nested_meta(|derived| {
            names.push(last_name(&derived.path));
            Ok(())
        });
        parsed.ok()?;
    }
    Some(names)
}

/// Compares the members of one `impl` with those of the starter's for the same type and trait.
pub fn impl_members(
    (block, scope): (&syn::ItemImpl, &Scope),
    starter: &[(&syn::ItemImpl, Scope)],
    report: &mut Reporter,
) {
    // `PartialEq<str>` is another trait than `PartialEq`.
    let is_for_the_same = |(given, given_scope): &&(&syn::ItemImpl, Scope)| {
        let is_plain = |path: &syn::Path| path.segments.iter().all(|one| one.arguments.is_none());
        let is_same_trait = match (&block.trait_, &given.trait_) {
            (Some((own, ..)), Some((given, ..))) => {
                is_plain(own) == is_plain(given)
                    && scope.path(own).matches(&given_scope.path(given))
            }
            (own, given) => own.is_none() && given.is_none(),
        };
        is_same_trait && scope.owner().name() == given_scope.owner().name()
    };
    let given_members = || {
        let blocks = starter.iter().filter(is_for_the_same);
        blocks.flat_map(|(given, scope)| given.items.iter().map(move |member| (member, scope)))
    };
    for member in &block.items {
        match member {
            ImplItem::Fn(own) => {
                let namesakes = given_members().filter_map(|(member, scope)| match member {
                    ImplItem::Fn(given) if given.sig.ident == own.sig.ident => Some((given, scope)),
                    _ => None,
                });
                method((own, scope), &namesakes.collect::<Vec<_>>(), report);
            }
            ImplItem::Const(own) => {
                let is_given = |(member, _): (&ImplItem, _)| match member {
                    ImplItem::Const(given) => given.ident == own.ident && is_public(&given.vis),
                    _ => false,
                };
                if !given_members().any(is_given) {
                    report.extra(&own.vis, &own.ident);
                }
            }
            _ => {}
        }
    }
}

/// The starter may have several methods of this name, for `Grid<u8>` and `Grid<char>`.
fn method(
    (own, scope): (&syn::ImplItemFn, &Scope),
    namesakes: &[(&syn::ImplItemFn, &Scope)],
    report: &mut Reporter,
) {
    let name = &own.sig.ident;
    let Some(&(first, _)) = namesakes.first() else { return report.extra(&own.vis, name) };
    if !is_public(&first.vis) {
        report.extra(&own.vis, name);
    }
    let shape = scope.signature(&own.sig);
    let is_hidden = is_public(&first.vis) && !is_public(&own.vis);
    if is_hidden
        || !namesakes.iter().any(|(given, scope)| shape.matches(&scope.signature(&given.sig)))
    {
        report.changed_signature(name, is_public(&first.vis), &first.sig);
    }
}
