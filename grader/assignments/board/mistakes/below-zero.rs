//! A step back from row or column 0 overflows
//!
//! A `usize` cannot hold -1. Test for 0 before you subtract, or use `checked_sub`.

impl Square {
    pub fn previous(self, direction: Direction) -> Option<Self> {
        let previous = match direction {
            Direction::Across => Self::new(self.row, self.column - 1),
            Direction::Down => Self::new(self.row - 1, self.column),
        };
        previous.is_on_board().then_some(previous)
    }
}
