//! A file whose brackets do not pair up. rustc cannot say where one went missing, but the
//! student's indentation can.

use super::state::Salvage;
use crate::rust::build::diagnostics::Error;
use crate::source::{Item, ItemKind, Outline, edit_in_place};

impl Salvage<'_> {
    /// False if no file with an error has such a fault, or if nothing can be done about it.
    pub(super) fn balance(&mut self, errors: &[Error]) -> bool {
        let is_unbalanced =
            |path: &&String| self.code.get(path).is_some_and(|text| !Outline::of(text).is_balanced);
        let mut paths = errors.iter().flat_map(|error| &error.spots).map(|spot| &spot.path);
        let Some(path) = paths.find(is_unbalanced) else { return false };
        self.report(
            errors.iter().filter(|error| error.spots.iter().any(|spot| spot.path == *path)),
        );
        let text = self.code.get(path).unwrap_or_default().to_string();
        let mended = without_early_brace(&text).unwrap_or_else(|| self.without_open_items(&text));
        let has_changed = mended != text;
        self.code.set(path, mended);
        has_changed
    }

    fn without_open_items(&mut self, text: &str) -> String {
        let outline = Outline::of(text);
        let mut edits = Vec::new();
        for placed in outline.all().iter().filter(|placed| !placed.item.is_closed) {
            let whole = placed.item.whole.clone();
            edits.push(match placed.item.kind {
                ItemKind::Impl => (whole.end..whole.end, "}".to_string()),
                _ => self.stub_body(text, placed).unwrap_or((whole, String::new())),
            });
        }
        let mended = edit_in_place(text, edits);
        // The bracket may be in a signature, and then the whole function has to go.
        let still = Outline::of(&mended);
        let open = still.leaves().filter(|(_, item)| !item.is_closed && !still.is_balanced);
        edit_in_place(&mended, open.map(|(_, item)| (item.whole.clone(), String::new())).collect())
    }
}

/// A brace at the margin with an indented method after it closes the `impl` too soon.
fn without_early_brace(text: &str) -> Option<String> {
    let is_a_stray_method =
        |item: &Item| item.kind == ItemKind::Function && text[..item.head].ends_with([' ', '\t']);
    let outline = Outline::of(text);
    let early = outline.items.windows(2).find(|pair| {
        pair[0].kind == ItemKind::Impl && pair[0].is_closed && is_a_stray_method(&pair[1])
    })?;
    let end = early[0].whole.end;
    Some([&text[..end - 1], &text[end..]].concat())
}
