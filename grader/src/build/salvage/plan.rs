//! Which item an error is in, and what is to be done about it.

use std::ops::Range;

use super::super::diagnostics::{Error, Place};
use super::{Salvage, path};
use crate::assignment::glue;
use crate::assignment::interface::{ByFile, File, Function};
use crate::source::{Item, Kind, Outline};

/// What is to be done about an error. Earlier kinds can cause later ones, so they go first.
#[derive(PartialEq, Eq, PartialOrd, Ord, Clone, Copy)]
pub enum Stage {
    Syntax,
    Items,
    Calls,
    Bodies,
}

#[derive(PartialEq)]
pub enum Remedy {
    StandIn,
    StubBody(File, Range<usize>, String),
    Remove(File, Range<usize>),
    Rewrite(&'static Function),
    RewriteStruct(Range<usize>),
}

impl Salvage {
    pub(super) fn plan(
        &self,
        error: &Error,
        outlines: &ByFile<Outline>,
    ) -> Option<(Stage, Remedy)> {
        let stand_in = || (!self.uses_stand_in).then_some(Remedy::StandIn);
        let rewrite = |function| match glue::needs_stand_in(function) {
            true => stand_in(),
            false => (!self.rewritten.contains(&function)).then_some(Remedy::Rewrite(function)),
        };
        let (file, offset) = match error.place {
            Place::Student { file, offset, .. } => (file, offset),
            Place::Call(function) => return Some((Stage::Calls, rewrite(function)?)),
            // `lib.rs` found no public `Tile`.
            Place::Elsewhere if error.message.contains("Tile`") => {
                return Some((Stage::Items, stand_in()?));
            }
            Place::Elsewhere => return None,
        };
        let stage = |usual| if error.has_code { usual } else { Stage::Syntax };
        let outline = &outlines[file];
        let holds = |item: &Item| item.whole.contains(&offset);
        // A missing semicolon is reported just past the item that lacks it.
        let leaf = outline.leaves().find(|(_, item)| holds(item));
        let leaf = leaf.or_else(|| outline.leaves().find(|(_, item)| item.whole.end == offset));
        let Some((parent, item)) = leaf else {
            let block = outline.items.iter().find(|item| holds(item))?;
            return Some((stage(Stage::Items), Remedy::Remove(file, block.whole.clone())));
        };

        let owner = parent.map(|parent| parent.name.as_str());
        let function = owner.and_then(|owner| Function::find(owner, &item.name));
        let function = function.filter(|function| {
            function.in_trait == parent.and_then(|parent| parent.in_trait.as_deref())
        });
        let body = item.body.clone().filter(|body| {
            item.kind == Kind::Function
                && body.contains(&offset)
                && !self.sources[file][body.clone()].contains("::harness::")
        });
        Some(match (body, function) {
            (_, Some(function)) if glue::needs_stand_in(function) => {
                (stage(Stage::Items), stand_in()?)
            }
            // With a `use` still unresolved, a macro that it would bring in is missing too.
            (Some(body), _) if error.message.starts_with("cannot find macro") => {
                (Stage::Bodies, Remedy::StubBody(file, body, path(parent, item)))
            }
            (Some(body), _) => {
                (stage(Stage::Bodies), Remedy::StubBody(file, body, path(parent, item)))
            }
            (None, Some(function)) if !self.rewritten.contains(&function) => {
                (stage(Stage::Items), rewrite(function)?)
            }
            _ if item.kind == Kind::Struct && item.name == file.owner() => match file {
                File::Tile => (Stage::Items, stand_in()?),
                File::Scrabble if self.rewrote_struct => return None,
                File::Scrabble => (stage(Stage::Items), Remedy::RewriteStruct(item.whole.clone())),
            },
            _ => (
                stage(Stage::Items),
                Remedy::Remove(file, self.culprit(file, item, error.has_code.then_some(offset))),
            ),
        })
    }

    /// Of `use a::{B, C};`, only the name at `offset` has to go. Of anything else, all of it.
    fn culprit(&self, file: File, item: &Item, offset: Option<usize>) -> Range<usize> {
        let text = &self.sources[file];
        let in_a_list = |offset: &usize| {
            text[item.head..].starts_with("use ")
                && item.body.as_ref().is_some_and(|list| list.contains(offset))
        };
        let name = offset.filter(in_a_list).and_then(|offset| {
            let end = offset + text.get(offset..item.whole.end)?.find([',', '}', '{'])?;
            let is_a_whole_name =
                text[..offset].trim_end().ends_with([',', '{']) && !text[end..].starts_with('{');
            is_a_whole_name.then(|| offset..end + usize::from(text[end..].starts_with(',')))
        });
        name.unwrap_or(item.whole.clone())
    }
}
