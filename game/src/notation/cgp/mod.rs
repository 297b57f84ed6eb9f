//! A position on one line: `board racks scores scoreless-turns`, and then any operations.

mod operations;

pub use operations::warnings;

use crate::engine::{Board, Direction, Layout, Rack, Square, Tile};

#[derive(Debug, Clone, PartialEq)]
pub struct Position {
    pub board: Board,
    /// The first is that of the player on turn. Any may be empty.
    pub racks: Vec<Rack>,
    pub scores: Vec<i32>,
    pub scoreless_turns: u32,
}

/// An error says what is wrong, or which operation asks for other rules. The caller knows the line.
pub fn parse(line: &str, layout: &Layout) -> Result<Position, String> {
    let fields: Vec<&str> = line.split_whitespace().collect();
    let [board, racks, scores, scoreless, ..] = fields[..] else {
        return Err(format!(
            "a position has a board, racks, scores and a count of scoreless turns, but this has {} of the four",
            fields.len()
        ));
    };
    // First, since another board or other tiles would make the rest look damaged.
    operations::check(line, layout, racks.split('/').count())?;
    let rack = |text: &str| {
        Rack::parse(text).ok_or(format!("{text:?} is not a rack of up to seven letters and ?"))
    };
    let score = |text: &str| text.parse().map_err(|_| format!("{text:?} is not a score"));
    Ok(Position {
        board: parse_board(board, layout)?,
        racks: racks.split('/').map(rack).collect::<Result<_, _>>()?,
        scores: scores.split('/').map(score).collect::<Result<_, _>>()?,
        scoreless_turns: scoreless
            .parse()
            .map_err(|_| format!("{scoreless:?} is not a count of scoreless turns"))?,
    })
}

fn parse_board(text: &str, layout: &Layout) -> Result<Board, String> {
    let (mut board, size) = (Board::new(layout), layout.size());
    let rows = text.split('/').count();
    if rows != size {
        return Err(format!("the board has {rows} rows, not {size}"));
    }
    for (row, cells) in text.split('/').enumerate() {
        let (mut column, mut empty) = (0_usize, 0_usize);
        for written in cells.chars() {
            if let Some(digit) = written.to_digit(10) {
                empty = (10 * empty + digit as usize).min(1000);
                continue;
            }
            let tile = Tile::from_char(written).filter(|&tile| tile != Tile::BLANK);
            let tile = tile.ok_or(format!(
                "row {} has {written:?}, which is no letter from A to Z",
                row + 1
            ))?;
            column += std::mem::take(&mut empty);
            if column < size {
                board.set(Square { row, column }, Some(tile));
            }
            column += 1;
        }
        if column + empty != size {
            return Err(format!("row {} has {} squares, not {size}", row + 1, column + empty));
        }
    }
    Ok(board)
}

pub fn write(position: &Position) -> String {
    let run = |cells: &[Option<Tile>]| {
        cells[0].map_or(cells.len().to_string(), |tile| tile.to_char().to_string())
    };
    let row = |row| {
        position
            .board
            .lane(Direction::Across, row)
            .chunk_by(|one, next| one.is_none() && next.is_none())
            .map(run)
            .collect()
    };
    let fields: [Vec<String>; 3] = [
        (0..position.board.size()).map(row).collect(),
        position.racks.iter().map(Rack::to_string).collect(),
        position.scores.iter().map(i32::to_string).collect(),
    ];
    format!("{} {}", fields.map(|parts| parts.join("/")).join(" "), position.scoreless_turns)
}
