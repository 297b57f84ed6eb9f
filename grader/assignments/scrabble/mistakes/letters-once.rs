//! A repeated letter appears only once
//!
//! A rack with two of a letter shows it twice. A set forgets that.

impl Scrabble {
    pub fn letters(&self) -> String {
        let mut once = String::new();
        for letter in self.right_letters().chars() {
            if !once.contains(letter) {
                once.push(letter);
            }
        }
        once
    }
}
