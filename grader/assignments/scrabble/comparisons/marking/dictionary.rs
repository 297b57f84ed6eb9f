//! Takes the place of `src/dictionary.rs` in marking, so that a shorter list can be swapped in.

/// The list, read once from the current folder.
static WORD_LIST: std::sync::OnceLock<String> = std::sync::OnceLock::new();

/// Every allowed word, once, in capital letters and in dictionary order.
pub fn words() -> impl Iterator<Item = &'static str> {
    WORD_LIST.get_or_init(read).lines()
}

fn read() -> String {
    std::fs::read_to_string("CollinsScrabbleWords2019.txt").expect("the word list")
}
