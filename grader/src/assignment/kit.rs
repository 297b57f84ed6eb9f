//! The kit's own files, built into the grader so that it works from any folder.

macro_rules! kit_file {
    ($path:literal) => {
        include_str!(concat!(env!("KIT"), "/", $path))
    };
}

pub const WORD_LIST_NAME: &str = "CollinsScrabbleWords2019.txt";
pub const WORD_LIST: &str = kit_file!("CollinsScrabbleWords2019.txt");
pub const NOTICE: &str = kit_file!("NOTICE");

pub const LIB: &str = kit_file!("src/lib.rs");
pub const MAIN: &str = kit_file!("src/main.rs");
pub const DICTIONARY: &str = kit_file!("src/dictionary.rs");
pub const TILE: &str = kit_file!("src/tile.rs");
pub const SCRABBLE: &str = kit_file!("src/scrabble.rs");

pub const PUBLIC_CHECKS: [(&str, &str); 3] = [
    ("tests/public/main.rs", kit_file!("tests/public/main.rs")),
    ("tests/public/compare.rs", kit_file!("tests/public/compare.rs")),
    ("tests/public/report.rs", kit_file!("tests/public/report.rs")),
];
pub const PUBLIC_ANSWERS: &str = kit_file!("tests/public/expected.rs");

/// The handout's manifest and lock file. Under their usual names cargo would not package them.
pub const MANIFEST: &str = include_str!("../../assets/handout/Cargo.toml.in");
pub const LOCK: &str = include_str!("../../assets/handout/Cargo.lock.in");
