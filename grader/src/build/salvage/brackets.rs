//! A file whose brackets do not pair up.

use super::{Salvage, path};
use crate::assignment::interface::File;
use crate::source::{Item, Kind, Outline, edit_in_place};

impl Salvage {
    /// rustc cannot say where a bracket went missing. The student's indentation can.
    pub(super) fn balance(&mut self, outline: &Outline) -> bool {
        // A brace at the margin with an indented method after it closes the `impl` too soon.
        let text = &mut self.sources[File::Scrabble];
        let is_a_stray_method =
            |item: &Item| item.kind == Kind::Function && text[..item.head].ends_with([' ', '\t']);
        let early = outline.items.windows(2).find(|pair| {
            pair[0].kind == Kind::Impl && pair[0].is_closed && is_a_stray_method(&pair[1])
        });
        if let Some(end) = early.map(|pair| pair[0].whole.end) {
            text.replace_range(end - 1..end, "");
            return true;
        }
        let mut edits = Vec::new();
        for (parent, item) in outline.leaves().filter(|(_, item)| !item.is_closed) {
            edits.push(match &item.body {
                Some(body) if item.kind == Kind::Function => {
                    (body.clone(), self.stub(path(parent, item)))
                }
                _ => (item.whole.clone(), String::new()),
            });
        }
        for block in outline.items.iter().filter(|item| item.kind == Kind::Impl && !item.is_closed)
        {
            edits.push((block.whole.end..block.whole.end, "}".to_string()));
        }
        let text = &mut self.sources[File::Scrabble];
        let mut mended = edit_in_place(text, edits);
        // The bracket may be in a signature, and then the whole function has to go.
        let still = Outline::of(&mended);
        if !still.is_balanced {
            let open = still.leaves().filter(|(_, item)| !item.is_closed);
            mended = edit_in_place(
                &mended,
                open.map(|(_, item)| (item.whole.clone(), String::new())).collect(),
            );
        }
        std::mem::replace(text, mended) != *text
    }
}
