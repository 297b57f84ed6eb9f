//! A file whose brackets do not pair up, or that lacks a semicolon between items. rustc cannot say
//! which item is at fault, but the outline can.

use std::ops::Range;

use super::state::Salvage;
use crate::common::text;
use crate::evidence::Message;
use crate::rust::build::diagnostics::Error;
use crate::source::{self, Item, ItemKind, Outline, Token, edit_in_place, stub};

type Edit = (Range<usize>, String);

impl Salvage<'_> {
    /// False if no file with an error has such a fault.
    pub(super) fn balance(&mut self, errors: &[Error]) -> bool {
        let mut paths: Vec<&String> =
            errors.iter().flat_map(|error| &error.spots).map(|spot| &spot.path).collect();
        paths.dedup();
        paths.retain(|path| self.original.get(path).is_some() && path.ends_with(".rs"));
        paths.into_iter().any(|path| self.balance_file(path, errors))
    }

    fn balance_file(&mut self, path: &str, errors: &[Error]) -> bool {
        let text = &self.code.get(path).unwrap_or_default().to_string();
        let outline = Outline::of(text);
        let (mut edits, mut faults) = (outline.missing_braces(), Vec::new());
        for placed in outline.all() {
            let item = placed.item;
            if item.is_closed || item.has_members() {
                if lacks_a_semicolon(text, item) {
                    edits.push((item.whole.end..item.whole.end, ";".to_string()));
                    faults.push((
                        item.whole.end,
                        "a `;` is missing at the end of this line".to_string(),
                    ));
                }
                continue;
            }
            let fault = match item.kind {
                ItemKind::Other | ItemKind::Use => "a bracket here has no partner".to_string(),
                _ => format!("the brackets or quotes of `{}` do not pair up", placed.path()),
            };
            faults.push((item.head, fault));
            if item.kind != ItemKind::Function {
                edits.extend(paired_up(text, item));
            } else if has_a_sound_signature(text, item) {
                edits.extend(self.stub_body(path, text, &placed));
            } else {
                let definition = self.function_at(path, text, &placed).map(|function| {
                    self.note_stub(function.label.clone());
                    let signature = &function.signature;
                    format!("{signature} {}", stub::body(signature, &function.label))
                });
                self.removed.push(item.name.clone());
                edits.push((item.whole.clone(), definition.unwrap_or_default()));
            }
        }
        if edits.is_empty() {
            return false;
        }
        // After the first, rustc's errors come of reading the file wrongly. So does the first, where
        // two brackets cancel.
        let do_cancel = source::is_balanced(&source::tokens(text))
            && outline.functions().any(|placed| !placed.item.is_closed);
        let first = errors.iter().find(|error| error.spots.iter().any(|spot| spot.path == path));
        self.report(first.filter(|_| !do_cancel));
        for (offset, fault) in faults {
            let line = text::line_of(text, offset);
            let message = format!("error: {fault}\n --> {path}:{line}");
            self.add_message(Message::new(Some(path), Some(line), &message));
        }
        self.code.set(path, edit_in_place(text, edits));
        true
    }
}

fn lacks_a_semicolon(text: &str, item: &Item) -> bool {
    let own = &text[item.head..item.whole.end];
    let needs_one = match item.kind {
        ItemKind::Use | ItemKind::Constant => true,
        ItemKind::Module => !item.has_members(),
        ItemKind::OtherType => item.body.is_none() && own.contains('='),
        ItemKind::Struct => item.body.is_none() && own.ends_with(')'),
        _ => false,
    };
    needs_one && !own.ends_with(';')
}

/// Where a function has lost its first brace, what seems to be its signature runs on into its body.
fn has_a_sound_signature(text: &str, function: &Item) -> bool {
    let opening = function.opening(text);
    let is_of_a_body = |word: &str| ["let", "if", "while", "loop", "match", "in"].contains(&word);
    function.body.is_some()
        && source::is_balanced(&source::code(&opening))
        && !source::words(&opening).any(is_of_a_body)
}

/// The edits that pair up the brackets of an item with no statements in it, such as a constant.
fn paired_up(text: &str, item: &Item) -> Vec<Edit> {
    if item.kind == ItemKind::Other && !text[item.whole.clone()].contains(['!', '#']) {
        return vec![(item.whole.clone(), String::new())];
    }
    let mut edits = Vec::new();
    for range in [item.whole.start..item.head, item.head..item.whole.end] {
        let tokens = source::code(&text[range.clone()]);
        if tokens.iter().any(Token::is_cut_short) {
            return vec![(item.whole.clone(), String::new())];
        }
        let shifted = |(at, new): Edit| (range.start + at.start..range.start + at.end, new);
        edits.extend(pairing(&tokens).into_iter().map(shifted));
    }
    edits
}

fn pairing(tokens: &[Token]) -> Vec<Edit> {
    let closing = |open: Vec<&str>| -> String {
        let partner = |opening: &&str| match *opening {
            "(" => ")",
            "[" => "]",
            _ => "}",
        };
        open.iter().rev().map(partner).collect()
    };
    let (mut open, mut edits) = (Vec::new(), Vec::new());
    for token in tokens {
        if token.opens() {
            open.push(token.text);
        } else if token.closes() {
            let mut nearest = open.iter().rev().take(4);
            match nearest.position(|opening| token.is_the_partner_of(opening)) {
                Some(skipped) => {
                    let unclosed = open.split_off(open.len() - skipped);
                    edits.push((token.start..token.start, closing(unclosed)));
                    open.pop();
                }
                None => edits.push((token.start..token.end(), String::new())),
            }
        }
    }
    let end =
        tokens.last().map_or(0, |last| if last.text == ";" { last.start } else { last.end() });
    edits.push((end..end, closing(open)));
    edits.retain(|(range, new)| !range.is_empty() || !new.is_empty());
    edits
}
