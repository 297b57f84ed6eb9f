//! Lines up two submissions, so that each line stands beside the one that is most like it.
//!
//! A copy may be renamed, reordered and moved between files. So each file is cut into its items,
//! the items are paired by the shape of their code, and then the lines of each pair are compared.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use similar::{Algorithm, capture_diff_slices};

use crate::source::{self, Outline, Token, TokenKind};

/// Items are compared by their runs of so many tokens.
const RUN: usize = 3;
/// Two items with different names are paired if they have this share of their runs in common.
const ALIKE_FROM: f32 = 0.4;
/// Lines are compared by so many of their first tokens, since a long one may be broken elsewhere.
const OPENING: usize = 4;
/// Each item is compared with every other, so those after so many in a submission are not paired.
const MOST_PIECES: usize = 300;

/// Lines of one file of each submission, side by side. Files and lines are counted from 0.
#[derive(Debug, PartialEq)]
pub struct Block {
    /// `None` on the side that has nothing like these lines.
    pub files: [Option<usize>; 2],
    pub rows: Vec<[Option<usize>; 2]>,
}

/// An item, with the comments and other lines that lead up to it.
struct Piece<'a> {
    file: usize,
    lines: Range<usize>,
    /// Such as `Game::roll`.
    name: String,
    /// The shapes of the first tokens on each line.
    openings: Vec<Vec<&'a str>>,
    runs: BTreeSet<[&'a str; RUN]>,
}

/// Every line of both, once. The first submission keeps its order, and the second is moved to fit.
pub fn align(files: [&[&str]; 2]) -> Vec<Block> {
    let [left, right] = files.map(|texts| {
        texts.iter().enumerate().flat_map(|(file, text)| pieces(file, text)).collect::<Vec<_>>()
    });
    let partners = partners(&left, &right);
    let is_taken: BTreeSet<usize> = partners.values().copied().collect();
    // What only the second has stays below the piece that it follows in its own file.
    let alone_from = |start: usize| {
        let alone = (start..right.len()).take_while(|index| !is_taken.contains(index));
        alone.map(|index| [None, Some(&right[index])])
    };
    let mut paired: Vec<[Option<&Piece>; 2]> = Vec::new();
    for (index, piece) in left.iter().enumerate() {
        let partner = partners.get(&index).copied();
        if partner.is_some() && partner == is_taken.first().copied() {
            paired.extend(alone_from(0));
        }
        paired.push([Some(piece), partner.map(|partner| &right[partner])]);
        paired.extend(partner.into_iter().flat_map(|partner| alone_from(partner + 1)));
    }
    if is_taken.is_empty() {
        paired.extend(alone_from(0));
    }
    into_blocks(paired)
}

/// Pieces stay in one block until either side goes on to another file.
fn into_blocks(paired: Vec<[Option<&Piece>; 2]>) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for pair in paired {
        let files = pair.map(|piece| piece.map(|piece| piece.file));
        let fits = |block: &&mut Block| {
            block.files.iter().zip(files).all(|(own, new)| own.zip(new).is_none_or(|(a, b)| a == b))
        };
        match blocks.last_mut().filter(fits) {
            Some(block) => {
                block.files = [0, 1].map(|side| block.files[side].or(files[side]));
                block.rows.extend(rows(pair));
            }
            None => blocks.push(Block { files, rows: rows(pair) }),
        }
    }
    blocks
}

fn pieces(file: usize, text: &str) -> Vec<Piece<'_>> {
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let count = text.split_terminator('\n').count();
    let tokens = source::tokens(text);
    let line_of = |at: usize| line_ends.partition_point(|&end| end < at);
    let mut by_line: Vec<Vec<&Token>> = vec![Vec::new(); count];
    tokens.iter().for_each(|token| by_line[line_of(token.start)].push(token));

    let outline = Outline::of(text);
    let items = outline.all().into_iter().filter(|placed| placed.item.members.is_empty());
    let ends = items.map(|placed| (line_of(placed.item.whole.end) + 1, placed.path()));
    let mut ends: Vec<(usize, String)> = ends.collect();
    // What follows the last item, such as the brace that ends its `impl`, goes with it.
    let (_, last) = ends.pop().unwrap_or_default();
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (end, name) in ends.into_iter().chain([(count, last)]) {
        let lines = start..end.min(count);
        if lines.is_empty() {
            continue;
        }
        start = lines.end;
        let own = &by_line[lines.clone()];
        let code = own.iter().flatten().filter(|token| token.kind != TokenKind::Comment);
        let code: Vec<&str> = code.map(|token| shape(token)).collect();
        let runs = code.windows(RUN).filter_map(|run| run.try_into().ok()).collect();
        let openings =
            own.iter().map(|line| line.iter().take(OPENING).map(|token| shape(token)).collect());
        pieces.push(Piece { file, lines, name, openings: openings.collect(), runs });
    }
    pieces
}

/// What is left of a token when any name or message may have been changed.
fn shape<'a>(token: &Token<'a>) -> &'a str {
    match token.kind {
        TokenKind::Word if !source::is_keyword(token.text) => "name",
        TokenKind::Literal if token.text.ends_with('"') => "text",
        _ => token.text,
    }
}

/// For places in `left`, their partners' places in `right`. The likeliest pairs are made first.
fn partners(left: &[Piece], right: &[Piece]) -> HashMap<usize, usize> {
    let mut candidates = Vec::new();
    for (one, first) in left.iter().enumerate().take(MOST_PIECES) {
        for (other, second) in right.iter().enumerate().take(MOST_PIECES) {
            let shared = first.runs.intersection(&second.runs).count();
            let share = 2.0 * shared as f32 / (first.runs.len() + second.runs.len()).max(1) as f32;
            let likeness = share + f32::from(first.name == second.name);
            candidates.extend((likeness >= ALIKE_FROM).then_some((likeness, one, other)));
        }
    }
    candidates.sort_by(|one, other| other.0.total_cmp(&one.0));
    let (mut partners, mut taken) = (HashMap::new(), BTreeSet::new());
    for (_, one, other) in candidates {
        if !partners.contains_key(&one) && taken.insert(other) {
            partners.insert(one, other);
        }
    }
    partners
}

/// Lines that open alike share a row, and so do those that stand between two such rows.
fn rows(pair: [Option<&Piece>; 2]) -> Vec<[Option<usize>; 2]> {
    let [left, right] = pair.map(|piece| piece.map_or(&[][..], |piece| &piece.openings));
    let starts = pair.map(|piece| piece.map_or(0, |piece| piece.lines.start));
    let mut rows = Vec::new();
    for step in capture_diff_slices(Algorithm::Myers, left, right) {
        let ranges = [step.old_range(), step.new_range()];
        let line = |side: usize, row| Some(starts[side] + ranges[side].clone().nth(row)?);
        let height = ranges[0].len().max(ranges[1].len());
        rows.extend((0..height).map(|row| [line(0, row), line(1, row)]));
    }
    rows
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const SUM: &str = "fn sum(all: &[u8]) -> u8 {\n    let mut total = 0;\n    for one in all {\n        total += one;\n    }\n    total\n}\n";
    const SHOUT: &str = "fn shout(text: &str) -> String {\n    text.trim().to_uppercase()\n}\n";

    /// The text on each side of each row.
    fn beside<'a>(files: [&[&'a str]; 2]) -> Vec<[Option<&'a str>; 2]> {
        let text = |block: &Block, row: &[Option<usize>; 2]| {
            [0, 1].map(|side| files[side][block.files[side]?].lines().nth(row[side]?))
        };
        let blocks = align(files);
        blocks.iter().flat_map(|block| block.rows.iter().map(|row| text(block, row))).collect()
    }

    #[test]
    fn a_copy_is_lined_up_though_it_is_renamed_padded_and_moved() {
        let renamed = SUM.replace("total", "t").replace("sum", "add");
        let padded = renamed.replace("    for", "    // Mine.\n    assert!(true);\n    for");
        let original = format!("{SUM}{SHOUT}");
        let rows = beside([&[&original], &[SHOUT, &padded]]);
        for row in [
            [Some("    let mut total = 0;"), Some("    let mut t = 0;")],
            [None, Some("    // Mine.")],
            [Some("        total += one;"), Some("        t += one;")],
            [Some("    text.trim().to_uppercase()"); 2],
        ] {
            assert!(rows.contains(&row), "{row:?} is not in {rows:#?}");
        }
    }

    #[test]
    fn constants_are_paired_by_their_values() {
        let [seven, nine] = ["const A: u8 = 7;", "const B: u8 = 9;"];
        let rows = beside([
            &["const C: u8 = 9;\nconst D: u8 = 7;"],
            &["const A: u8 = 7;\nconst B: u8 = 9;"],
        ]);
        assert_eq!(rows.iter().map(|row| row[1]).collect::<Vec<_>>(), [Some(nine), Some(seven)]);
    }

    #[rstest]
    fn every_line_is_shown_once(
        #[values(SUM, "", "\n\n", "fn a() {} fn b() {}", "impl A { fn f( {\n\"é\n/* ")] one: &str,
        #[values(SUM, "", "use a::b;\nmod m {\n    fn f() {}\n}\n// The end")] other: &str,
    ) {
        let files: [&[&str]; 2] = [&[one, SHOUT], &[other, SHOUT, other]];
        let rows = beside(files);
        for side in [0, 1] {
            let mut shown: Vec<&str> = rows.iter().filter_map(|row| row[side]).collect();
            let mut all: Vec<&str> = files[side].iter().flat_map(|text| text.lines()).collect();
            shown.sort_unstable();
            all.sort_unstable();
            assert_eq!(shown, all);
        }
    }
}
