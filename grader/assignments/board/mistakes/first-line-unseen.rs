//! A word loses its tile in row 0 or column 0
//!
//! Row 0 and column 0 are on the board. Check where your walk back to the start of a word stops.

impl Board {
    fn run_through(&self, middle: Placement, direction: Direction) -> Vec<Placement> {
        let mut run = self.right_run_through(middle, direction);
        run.retain(|part| *part == middle || part.square.previous(direction).is_some());
        run
    }
}
