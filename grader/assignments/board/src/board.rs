//! The board: which plays it allows, the words that they make, and their scores.

use crate::{BONUS, CENTRE, RACK_SIZE, SIZE};
use crate::{Direction, Placement, PlayError, Premium, Square, Tile};

/// The tiles that have been played so far.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    /// A square's tile is `grid[row][column]`.
    grid: [[Option<Tile>; SIZE]; SIZE],
}

impl Board {
    /// Sets up a board that holds these tiles, without checking any rule. (Provided.)
    ///
    /// # Panics
    ///
    /// Panics if a square is off the board.
    pub fn with_tiles(placements: &[Placement]) -> Self {
        let mut grid = [[None; SIZE]; SIZE];
        for placement in placements {
            grid[placement.square.row][placement.square.column] = Some(placement.tile);
        }
        Self { grid }
    }

    /// Returns the tile on `square`, or `None` if the square is empty or off the board.
    pub fn tile_at(&self, square: Square) -> Option<Tile> {
        // Indexing with a square that is off the board would panic.
        if square.is_on_board() {
            self.grid[square.row][square.column]
        } else {
            None
        }
    }

    /// Checks that `play` is allowed, without making it.
    ///
    /// # Errors
    ///
    /// Gives the first rule that is broken, in the order in which [`PlayError`] lists them.
    pub fn check(&self, play: &[Placement]) -> Result<(), PlayError> {
        // Each step looks at the whole play before the next begins, so the earliest error wins.
        if play.is_empty() {
            return Err(PlayError::NoTiles);
        }
        if play.len() > RACK_SIZE {
            return Err(PlayError::TooManyTiles { found: play.len() });
        }
        self.check_squares(play)?;
        self.check_line(play)?;
        if self.is_empty() {
            check_first_play(play)
        } else {
            self.check_connected(play)
        }
    }

    /// Returns the words that `play` would make, in capitals and in alphabetical order.
    ///
    /// # Errors
    ///
    /// Gives the error that [`Board::check`] gives.
    pub fn words(&self, play: &[Placement]) -> Result<Vec<String>, PlayError> {
        self.check(play)?;

        // Keep the letters of each word, and forget where they lie.
        let mut words = Vec::new();
        for word in self.new_words(play) {
            words.push(word.iter().map(|part| part.tile.letter()).collect());
        }
        words.sort();
        Ok(words)
    }

    /// Returns what `play` would score, without making it.
    ///
    /// # Errors
    ///
    /// Gives the error that [`Board::check`] gives.
    pub fn score(&self, play: &[Placement]) -> Result<u32, PlayError> {
        self.check(play)?;

        let mut total = 0;
        for word in self.new_words(play) {
            total += self.word_score(&word);
        }
        // The bonus comes last, so that no premium multiplies it.
        if play.len() == RACK_SIZE {
            total += BONUS;
        }
        Ok(total)
    }

    /// Puts the tiles of `play` on the board, and returns its score.
    ///
    /// # Errors
    ///
    /// Gives the error that [`Board::check`] gives, and leaves the board as it was.
    pub fn make_play(&mut self, play: &[Placement]) -> Result<u32, PlayError> {
        // Score first: once the tiles are down, they cannot be told from the old ones.
        let score = self.score(play)?;
        *self = self.after(play);
        Ok(score)
    }

    /// Tells whether no play has been made yet.
    fn is_empty(&self) -> bool {
        self.grid.iter().flatten().all(|tile| tile.is_none())
    }

    /// Returns a copy of the board with the tiles of `play` added.
    fn after(&self, play: &[Placement]) -> Self {
        let mut board = self.clone();
        for placement in play {
            board.grid[placement.square.row][placement.square.column] = Some(placement.tile);
        }
        board
    }

    /// Checks that each tile has a square of its own on the board.
    fn check_squares(&self, play: &[Placement]) -> Result<(), PlayError> {
        for placement in play {
            if !placement.square.is_on_board() {
                return Err(PlayError::OffBoard(placement.square));
            }
        }

        // A square may be taken by an old tile, or by an earlier tile of this play.
        let mut used = Vec::new();
        for placement in play {
            if self.tile_at(placement.square).is_some() || used.contains(&placement.square) {
                return Err(PlayError::Overlap(placement.square));
            }
            used.push(placement.square);
        }
        Ok(())
    }

    /// Checks that the tiles of `play`, of which there is at least one, form an unbroken line.
    fn check_line(&self, play: &[Placement]) -> Result<(), PlayError> {
        // The tiles may come in any order, so sort their squares to find the two ends.
        let mut squares: Vec<Square> = play.iter().map(|placement| placement.square).collect();
        squares.sort();
        let (first, last) = (squares[0], squares[squares.len() - 1]);

        let in_one_row = squares.iter().all(|square| square.row == first.row);
        let in_one_column = squares.iter().all(|square| square.column == first.column);
        if !in_one_row && !in_one_column {
            return Err(PlayError::NotInLine);
        }

        // One of these two ranges has a single number, so this walks along the line.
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

    /// Checks that some new tile shares a side with an old one.
    fn check_connected(&self, play: &[Placement]) -> Result<(), PlayError> {
        for placement in play {
            for direction in [Direction::Across, Direction::Down] {
                let before = self.placement_at(placement.square.previous(direction));
                let after = self.placement_at(placement.square.next(direction));
                if before.is_some() || after.is_some() {
                    return Ok(());
                }
            }
        }
        Err(PlayError::NotConnected)
    }

    /// Returns what lies on a square that was stepped to, unless the step left the board.
    fn placement_at(&self, step: Option<Square>) -> Option<Placement> {
        let square = step?;
        let tile = self.tile_at(square)?;
        Some(Placement { square, tile })
    }

    /// Returns each word that has a tile of `play` in it, with the square of every letter.
    fn new_words(&self, play: &[Placement]) -> Vec<Vec<Placement>> {
        let board = self.after(play);
        let mut words = Vec::new();
        for &placement in play {
            for direction in [Direction::Across, Direction::Down] {
                // Every new tile finds the main word, but it counts only once.
                let word = board.run_through(placement, direction);
                if word.len() >= 2 && !words.contains(&word) {
                    words.push(word);
                }
            }
        }
        words
    }

    /// Returns the unbroken run of tiles that `middle` is part of.
    fn run_through(&self, middle: Placement, direction: Direction) -> Vec<Placement> {
        // Walk back to the first tile, and then collect from there to the last.
        let mut current = middle;
        while let Some(previous) = self.placement_at(current.square.previous(direction)) {
            current = previous;
        }
        let mut run = vec![current];
        while let Some(next) = self.placement_at(current.square.next(direction)) {
            run.push(next);
            current = next;
        }
        run
    }

    /// Scores one word of a play that has not been made yet.
    fn word_score(&self, word: &[Placement]) -> u32 {
        let mut points = 0;
        let mut word_factor = 1;
        for placement in word {
            let mut value = placement.tile.value();
            match self.unused_premium(placement.square) {
                Some(Premium::DoubleLetter) => value *= 2,
                Some(Premium::TripleLetter) => value *= 3,
                Some(Premium::DoubleWord) => word_factor *= 2,
                Some(Premium::TripleWord) => word_factor *= 3,
                None => {}
            }
            points += value;
        }
        points * word_factor
    }

    /// Returns the premium of `square`, unless an earlier play has covered it.
    fn unused_premium(&self, square: Square) -> Option<Premium> {
        match self.tile_at(square) {
            Some(_) => None,
            None => Premium::at(square),
        }
    }
}

/// Checks the two rules that hold only on an empty board.
fn check_first_play(play: &[Placement]) -> Result<(), PlayError> {
    if !play.iter().any(|placement| placement.square == CENTRE) {
        return Err(PlayError::MissesCentre);
    }
    if play.len() == 1 {
        return Err(PlayError::TooShort);
    }
    Ok(())
}
