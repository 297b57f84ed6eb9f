/// The value of a numeral made of I, V and X, such as 14 for "XIV". A letter before a greater one
/// is taken away. `None` if there is any other letter.
pub fn value(numeral: &str) -> Option<i32> {
    let (mut total, mut after) = (0, 0);
    for letter in numeral.chars().rev() {
        let own = match letter {
            'I' => 1,
            'V' => 5,
            'X' => 10,
            _ => return None,
        };
        total += if own < after { -own } else { own };
        after = own;
    }
    Some(total)
}
