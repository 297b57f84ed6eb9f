//! The pragmas that say which board a game was played on.

use super::{Pragma, Record, replay};
use crate::engine::Layout;
use crate::notation::{layouts, on_one_line};

pub const NAME: &str = "board-layout";
/// Our own pragma. It holds the whole board, so that a record needs no other file.
pub const PREMIUMS: &str = "board-premiums";

pub fn pragmas(layout: &Layout) -> Vec<Pragma> {
    if *layout == Layout::standard() {
        return Vec::new();
    }
    vec![
        Pragma { name: NAME.into(), text: on_one_line(&layout.name) },
        Pragma { name: PREMIUMS.into(), text: layouts::rows(layout).join("/") },
    ]
}

pub fn parse(name: &str, premiums: &str) -> Result<Layout, String> {
    layouts::from_rows(name, &premiums.split('/').map(str::trim).collect::<Vec<_>>())
}

/// The board that a record holds, or the built-in one that it names. `None` if it does neither,
/// which in most records means the standard board.
pub fn layout_of(record: &Record) -> Option<Layout> {
    let text = |name| {
        record.pragmas.iter().find(|pragma| pragma.name == name).map(|pragma| pragma.text.as_str())
    };
    if let Some(premiums) = text(PREMIUMS) {
        return parse(text(NAME).unwrap_or("Unnamed"), premiums).ok();
    }
    let name = text(NAME)?;
    // A generated board has the same name at every size, so the plays have to tell which it is.
    let misfit = |layout: &Layout| match replay(record, layout) {
        Ok(replay) => (0, replay.mismatches.len()),
        Err(error) => (usize::MAX - error.line, 0),
    };
    let named = layouts::built_in().filter(|layout| layout.name == name).min_by_key(misfit);
    named.or_else(|| layouts::is_standard(name).then(Layout::standard))
}
