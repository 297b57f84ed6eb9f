//! The tiles of a play are assumed to be in order
//!
//! `play[0]` need not be the top or left end. Sort the squares, or find the least and the
//! greatest.

impl Board {
    fn check_line(&self, play: &[Placement]) -> Result<(), PlayError> {
        let squares: Vec<Square> = play.iter().map(|placement| placement.square).collect();
        let (first, last) = (squares[0], squares[squares.len() - 1]);

        let in_one_row = squares.iter().all(|square| square.row == first.row);
        let in_one_column = squares.iter().all(|square| square.column == first.column);
        if !in_one_row && !in_one_column {
            return Err(PlayError::NotInLine);
        }

        for row in first.row..=last.row {
            for column in first.column..=last.column {
                let square = Square::new(row, column);
                if !squares.contains(&square) && self.tile_at(square).is_none() {
                    return Err(PlayError::Gap(square));
                }
            }
        }
        Ok(())
    }
}
