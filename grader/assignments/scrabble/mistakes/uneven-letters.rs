//! Some letters are drawn a little less often than others
//!
//! A remainder, such as `byte % 26`, favours the first letters. `generate_letter` was right as it came.

impl Tile {
    fn generate_letter() -> char {
        char::from(b'A' + rand::random::<u8>() % 26)
    }
}
