//! A word runs on past the edge of the board
//!
//! A word ends at the edge. The last square of one line is not beside the first of the next.

impl Board {
    fn run_through(&self, middle: Placement, direction: Direction) -> Vec<Placement> {
        let mut run = self.right_run_through(middle, direction);
        let end = run[run.len() - 1].square;
        if direction == Direction::Across && end.next(direction).is_none() {
            if let Some(beyond) = self.placement_at(Some(Square::new(end.row + 1, 0))) {
                run.extend(self.right_run_through(beyond, direction));
            }
        }
        run
    }
}
