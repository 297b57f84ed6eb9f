//! Premiums under old tiles are counted again
//!
//! A premium counts only for the play that covers it. An old tile adds just its own value.

impl Board {
    fn unused_premium(&self, square: Square) -> Option<Premium> {
        Premium::at(square)
    }
}
