//! The board has one row and one column too many
//!
//! Rows and columns are counted from 0, so the last is `SIZE - 1`.

impl Square {
    pub fn is_on_board(self) -> bool {
        self.row <= SIZE && self.column <= SIZE
    }
}
