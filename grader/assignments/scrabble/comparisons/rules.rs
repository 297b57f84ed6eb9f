//! The twists of this term's rules. The hidden inputs, the sheet and the hints follow them.
//!
//! They describe the model and do not change it, so keep them in step with `src/scrabble.rs`.
//! The rack's size and the letters' values are not here, because the model is asked for those.

/// Shorter words do not count.
pub const SHORTEST_WORD: usize = 1;

/// The tile that stands for any letter and is worth nothing.
pub const BLANK: Option<u8> = None;

/// Whether longer words come before shorter ones.
pub const LONGEST_WORD_FIRST: bool = false;

/// A word of so many letters or more earns so many extra points.
pub const BONUS: Option<(usize, u32)> = None;

/// Whether the most valuable tile of each word counts twice.
pub const BEST_TILE_DOUBLED: bool = false;

/// Whether the scores go from highest to lowest.
pub const HIGHEST_SCORE_FIRST: bool = false;
