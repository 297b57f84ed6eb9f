//! The boards that need no file, and any board as rows of signs.

use super::xml;
use crate::engine::{Layout, Premium, Square};

const SIGNS: [(char, Premium); 4] = [
    ('l', Premium::DoubleLetter),
    ('L', Premium::TripleLetter),
    ('w', Premium::DoubleWord),
    ('W', Premium::TripleWord),
];

/// The designed boards, and then each size with the standard pattern and with no premiums.
pub fn built_in() -> impl Iterator<Item = Layout> {
    let designed = xml::BUILT_IN.iter().flat_map(|text| xml::parse(text));
    let sizes = (Layout::SMALLEST..=Layout::LARGEST)
        .flat_map(|size| [Layout::classic(size), Layout::plain("No premiums", size)]);
    designed.chain(sizes.flatten())
}

/// Whether this is our name for the standard board, or Macondo's, or MAGPIE's.
pub(super) fn is_standard(name: &str) -> bool {
    ["Standard", "CrosswordGame", "standard15"].iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// From the top, with a sign for each premium and a dot for each plain square.
pub fn rows(layout: &Layout) -> Vec<String> {
    let sign = |row, column| {
        let premium = layout.premium(Square { row, column });
        SIGNS.iter().find(|(_, kind)| Some(*kind) == premium).map_or('.', |&(sign, _)| sign)
    };
    let row = |row| (0..layout.size()).map(|column| sign(row, column)).collect();
    (0..layout.size()).map(row).collect()
}

pub(super) fn from_rows(name: &str, rows: &[&str]) -> Result<Layout, String> {
    let (size, least, most) = (rows.len(), Layout::SMALLEST, Layout::LARGEST);
    let mut layout = Layout::plain(name, size)
        .ok_or(format!("a board has an odd number of rows from {least} to {most}, not {size}"))?;
    for (row, signs) in rows.iter().enumerate() {
        let squares = signs.chars().count();
        if squares != size {
            return Err(format!("row {} of the board has {squares} squares, not {size}", row + 1));
        }
        for (column, written) in signs.chars().enumerate().filter(|&(_, sign)| sign != '.') {
            let &(_, premium) =
                SIGNS.iter().find(|(sign, _)| *sign == written).ok_or_else(|| {
                    format!("row {} of the board has {written:?}, which is none of .lLwW", row + 1)
                })?;
            layout.set_premium(Square { row, column }, premium);
        }
    }
    Ok(layout)
}
